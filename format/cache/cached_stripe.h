#pragma once

#include <cstddef>

#include "format/cache/cached_part.h"
#include "format/cache/prefetcher.h"
#include "format/nest/stored_source.h"

namespace zebra {

// A stripe in the cache, for putting nested values together. It requires a pin, and takes what it
// reads from `bytes_left` as a CachedChunk does.
class CachedStripe final : public StoredSource {
 public:
  CachedStripe(const CachedPart& part, size_t index, size_t& bytes_left)
      : part_(part), index_(index), bytes_left_(bytes_left) {}

  const PartLayout& layout() const override { return part_.layout(); }
  size_t window_step() const override { return 1; }
  void expect(const StoredNode& node, size_t first) override;
  bool may_have_nulls(size_t column) override;
  Column read(size_t column, size_t first, const Selection& wanted) override;
  [[noreturn]] void fail(size_t column, std::string_view problem) override;

 private:
  void add_columns(const StoredNode& node, size_t row, Prefetcher& prefetcher) const;

  const CachedPart& part_;
  size_t index_;
  size_t& bytes_left_;
};

}  // namespace zebra
