#include "format/key/row_finder.h"

#include <algorithm>
#include <bit>

#include "format/base/bits.h"
#include "format/file/file_format.h"
#include "format/key/bloom_filter.h"

// An entry has, from its high bits down: a mark taken from the hash, which is not 0; the number of
// rows, or 0 if they are too many or two keys have the mark; and the first row. A bucket fills from
// its front, and what it has no room for goes to the next.

namespace zebra {
namespace {

constexpr size_t kBucketEntries = 16;
constexpr size_t kKeysPerBucket = 11;
constexpr int kRowBits = std::bit_width(kMaxStripeRows - 1);
constexpr int kMarkShift = kRowBits + 3;
constexpr auto kMostRows = static_cast<uint32_t>(low_bits(kMarkShift - kRowBits));

uint32_t mark_of(uint64_t hash) { return std::max(static_cast<uint32_t>(hash) >> kMarkShift, 1U); }

size_t buckets_for(size_t keys) { return keys / kKeysPerBucket + 1; }

// The entry with that mark, or 0.
uint32_t find_in(const uint32_t* bucket, uint32_t mark) {
  uint32_t found = 0;
  for (size_t i = 0; i < kBucketEntries; ++i) {
    found |= bucket[i] & -static_cast<uint32_t>(bucket[i] >> kMarkShift == mark);
  }
  return found;
}

uint32_t count_entries(const uint32_t* bucket) {
  uint32_t count = 0;
  for (size_t i = 0; i < kBucketEntries; ++i) count += bucket[i] != 0 ? 1 : 0;
  return count;
}

size_t count_keys(std::span<const uint64_t> hashes) {
  size_t keys = 1;
  for (size_t row = 1; row < hashes.size(); ++row) keys += hashes[row] != hashes[row - 1] ? 1 : 0;
  return keys;
}

}  // namespace

size_t RowFinder::memory_for(size_t keys) {
  return (buckets_for(keys) * kBucketEntries + filter_words_for(keys)) * sizeof(uint32_t);
}

RowFinder::RowFinder(std::span<const uint64_t> hashes) {
  const size_t keys = count_keys(hashes);
  buckets_ = buckets_for(keys);
  entries_ = zeroed_buffer(buckets_ * kBucketEntries * sizeof(uint32_t));
  filter_ = build_filter(hashes, filter_words_for(keys));
  for (size_t begin = 0, end = 1; begin < hashes.size(); ++end) {
    if (end < hashes.size() && hashes[end] == hashes[begin]) continue;
    add(hashes[begin], {begin, end});
    begin = end;
  }
}

void RowFinder::add(uint64_t hash, RowRange rows) {
  const uint32_t mark = mark_of(hash);
  const uint64_t count = rows.size() <= kMostRows ? rows.size() : 0;
  for (size_t index = home_of(hash);; index = after(index)) {
    uint32_t* bucket = entries_.as<uint32_t>() + index * kBucketEntries;
    if (const uint32_t twin = find_in(bucket, mark); twin != 0) {
      *std::find(bucket, bucket + kBucketEntries, twin) = mark << kMarkShift;
      return;
    }
    if (const uint32_t used = count_entries(bucket); used < kBucketEntries) {
      bucket[used] = mark << kMarkShift | static_cast<uint32_t>(count << kRowBits | rows.begin);
      return;
    }
  }
}

std::optional<RowRange> RowFinder::find(uint64_t hash) const {
  const FilterBits bits(hash, filter_.length);
  if (!bits.are_in(filter_.values.as<uint32_t>() + bits.first_word)) return RowRange{};
  for (size_t index = home_of(hash);; index = after(index)) {
    const uint32_t* bucket = entries_.as<uint32_t>() + index * kBucketEntries;
    if (const uint32_t entry = find_in(bucket, mark_of(hash)); entry != 0) {
      const uint64_t first = entry & low_bits(kRowBits);
      const uint32_t count = entry >> kRowBits & kMostRows;
      return count != 0 ? std::optional(RowRange{first, first + count}) : std::nullopt;
    }
    if (bucket[kBucketEntries - 1] == 0) return RowRange{};
  }
}

}  // namespace zebra
