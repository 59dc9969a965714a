#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <optional>
#include <vector>

#include "format/cache/cache.h"
#include "format/file/chunk_head.h"
#include "format/lanes/lane_index.h"

namespace zebra {

class CachedPart;

// What is asked for does not fit one Column.
class TooMuchText : public InvalidArgument {
 public:
  using InvalidArgument::InvalidArgument;
};

// A page that is checked and decompressed, but still encoded. It lies in front of its own bytes.
struct CachedPage final : Cache::Entry {
  void operator delete(CachedPage* page, std::destroying_delete_t) {
    const std::shared_ptr<uint8_t> held = std::move(page->place);
    page->~CachedPage();
  }

  size_t memory() const override { return bytes_held; }

  // Starts what reading that row of it needs on its way into the processor's cache.
  void prefetch(size_t row) const {
    if (!has_gaps) values ? values->prefetch(row) : codes.prefetch(row);
  }

  std::unique_ptr<PageIndex> values;  // Null if the chunk has a codebook.
  Buffer validity;                    // Empty if no row is null.
  bool has_gaps = false;              // Whether the values of null rows are left out.
  LaneIndex codes;
  std::shared_ptr<uint8_t> place;
  size_t bytes_held = 0;
};

// The head of a chunk, and those of its pages that the cache holds. Each call reads what is
// missing, and requires a pin. Values are in their stored form. Throws Corruption.
class CachedChunk : public Cache::Entry {
 public:
  CachedChunk(const CachedPart& part, const FileReader& file, size_t column, size_t stripe,
              const ChunkEntry& entry);

  size_t length() const { return length_; }

  // Appends values [first, first + count) to `out`.
  void read(size_t first, size_t count, Column& out) const;

  // All values, which are kept decoded.
  const Column& whole() const {
    return cache_.get(whole_, this, [&] { return load_whole(); }).values;
  }

  // The same, but null for the first calls, which are better served by `read`.
  const Column* whole_if_popular() const;

  [[noreturn]] void fail(std::string_view problem) const;

  size_t memory() const override;

 private:
  friend class Prefetcher;

  struct Whole : Entry {
    size_t memory() const override;
    Column values;
  };

  template <typename Function>
  decltype(auto) reading(Function function) const;

  size_t place_in_page(size_t row) const { return row & low_bits(page_shift_); }
  void find_sources();
  const CachedPage& page(size_t index) const;
  std::unique_ptr<CachedPage> load_page(size_t index) const;
  std::unique_ptr<Whole> load_whole() const;
  void read_page(size_t index, size_t first, size_t count, Column& out) const;
  void read_codes(const CachedPage& found, size_t index, size_t first, size_t count,
                  uint32_t* codes) const;
  void guess_codes(size_t index, size_t first, size_t count, uint32_t* guesses) const;
  void append_nulls(size_t count, Column& out) const;
  void check_widths(size_t count, const Column& out) const;

  // What a hit needs comes first.
  std::vector<Cache::Slot<CachedPage>> pages_;
  size_t page_shift_ = 0;
  size_t length_;
  size_t decoded_size_;
  const Codebook* codebook_ = nullptr;
  const Field& field_;
  Cache& cache_;
  Cache::Slot<Whole> whole_;
  std::vector<size_t> sources_;  // The stored columns that its codes are predicted from.

  static constexpr int kCallsUntilPopular = 64;
  mutable std::atomic<int> calls_until_popular_ = kCallsUntilPopular;
  const CachedPart& part_;
  const FileReader& file_;
  size_t column_;
  size_t stripe_;
  std::optional<ChunkHead> head_;  // Unset if it holds nothing but nulls.
};

}  // namespace zebra
