#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

#include "format/cache/cache.h"
#include "format/file/chunk_head.h"
#include "format/lanes/lane_index.h"

namespace zebra {

// A page that is checked and decompressed, but still encoded. It lies in front of its own bytes.
// Rows count from its start. Calls throw Malformed.
class CachedPage final : public Cache::Entry {
 public:
  // Borrows the decoder of `head`.
  static std::unique_ptr<CachedPage> copy_of(Bytes content, const ChunkHead& head, size_t index,
                                             Cache& cache);

  void operator delete(CachedPage* page, std::destroying_delete_t) {
    const std::shared_ptr<uint8_t> held = std::move(page->place_);
    page->~CachedPage();
  }

  // Null if no row is null.
  const uint8_t* validity() const { return validity_.data(); }

  // For a chunk with a codebook: what the lane holds, and 0 for a null row.
  void read_lane(size_t first, size_t count, uint32_t* out) const {
    has_gaps_ ? read_lane_with_gaps(first, count, out) : lane_.read(first, count, out);
  }

  // For any other. `width` is that of a number. It leaves the validity of `out` alone.
  void read_values(size_t first, size_t count, size_t width, Column& out) const;

  // Starts what reading that row needs on its way into the processor's cache.
  void prefetch(size_t row) const {
    if (!has_gaps_) values_ ? values_->prefetch(row) : lane_.prefetch(row);
  }

  size_t memory() const override { return bytes_held_; }

 private:
  void read_lane_with_gaps(size_t first, size_t count, uint32_t* out) const;

  std::unique_ptr<PageIndex> values_;  // Null if the chunk has a codebook.
  bool has_gaps_ = false;              // Whether the values of null rows are left out.
  LaneIndex lane_;
  Buffer validity_;
  std::shared_ptr<uint8_t> place_;
  size_t bytes_held_ = 0;
};

}  // namespace zebra
