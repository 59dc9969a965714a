#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "format/key/key_order.h"

// The Bloom filter of a stripe is a uint32 column. A key has two bits in each word of one pair, so
// a test touches one cache line. Keys that are equal in the table's order have one hash.

namespace zebra {

uint64_t hash_key(const KeyOrder& order, std::span<const KeyValue> values);

// Writes the hash of each row. `columns` are the first sort columns, as users see them.
void hash_rows(const KeyOrder& order, std::span<const Column> columns, uint64_t* hashes);

// Those of the distinct keys of some rows in order.
std::vector<uint64_t> hash_keys(const KeyOrder& order, std::span<const Column> columns);

// The words that suit so many keys: a byte each, for about 3% of false positives.
constexpr size_t filter_words_for(size_t keys) { return (keys + 7) / 8 * 2; }

Column build_filter(std::span<const uint64_t> hashes, size_t words);

struct FilterBits {
  // Requires `words >= 2`.
  FilterBits(uint64_t hash, size_t words)
      : first_word((hash >> 32) * (words / 2) >> 32 << 1),
        masks{1U << hash % 32 | 1U << (hash >> 5) % 32,
              1U << (hash >> 10) % 32 | 1U << (hash >> 15) % 32} {}

  bool are_in(const uint32_t* pair) const {
    return ((masks[0] & ~pair[0]) | (masks[1] & ~pair[1])) == 0;
  }

  size_t first_word;
  std::array<uint32_t, 2> masks;
};

}  // namespace zebra
