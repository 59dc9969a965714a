#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "format/scan/row_range.h"
#include "zebra/batch.h"

namespace zebra {

// Leads from the hash of a key to its rows in a stripe, as a rule through one cache line. It holds
// a few bits of each hash and no key, so the rows that it names may have another. Most absent keys
// stop at a Bloom filter, which is small enough to stay in the processor's cache.
class RowFinder {
 public:
  // `hashes` has one for each row of the stripe, of which there is at least one.
  explicit RowFinder(std::span<const uint64_t> hashes);

  static size_t memory_for(size_t keys);
  size_t memory() const { return entries_.size() + filter_.values.size(); }

  // No other rows have a key with that hash. Unset if it cannot tell.
  std::optional<RowRange> find(uint64_t hash) const;

 private:
  size_t home_of(uint64_t hash) const { return (hash >> 32) * buckets_ >> 32; }
  size_t after(size_t bucket) const { return bucket + 1 == buckets_ ? 0 : bucket + 1; }
  void add(uint64_t hash, RowRange rows);

  size_t buckets_;
  Buffer entries_;
  Column filter_;
};

}  // namespace zebra
