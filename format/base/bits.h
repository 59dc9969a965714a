#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "format/base/bytes.h"
#include "zebra/buffer.h"

// Bitmaps in Arrow's order: bit i is bit i % 8 of byte i / 8. Those that are read or written by
// the word must have eight bytes of slack behind them, as a Buffer has.

namespace zebra {

constexpr size_t bitmap_bytes(size_t bits) { return ceil_div(bits, 8); }

inline bool get_bit(const uint8_t* bits, size_t i) { return (bits[i / 8] >> (i % 8) & 1) != 0; }

inline void put_bit(uint8_t* bits, size_t i, bool value) {
  const unsigned kept = bits[i / 8] & ~(1U << (i % 8));
  bits[i / 8] = static_cast<uint8_t>(kept | (value ? 1U : 0U) << (i % 8));
}

// A word with the lowest `count` bits set, for any count.
constexpr uint64_t low_bits(size_t count) {
  return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

// Calls `visit(i)` for each of the first `count` bits that equals `value`, in order.
template <typename Visit>
void for_each_bit(const uint8_t* bits, size_t count, bool value, Visit&& visit) {
  const uint64_t invert = value ? 0 : ~uint64_t{0};
  for (size_t first = 0; first < count; first += 64) {
    uint64_t word = (load<uint64_t>(bits + first / 8) ^ invert) & low_bits(count - first);
    for (; word != 0; word &= word - 1) visit(first + static_cast<size_t>(std::countr_zero(word)));
  }
}

inline bool any_bit(const uint8_t* bits, size_t count) {
  for (size_t first = 0; first < count; first += 64) {
    if ((load<uint64_t>(bits + first / 8) & low_bits(count - first)) != 0) return true;
  }
  return false;
}

// How many of the first `count` bits are set.
size_t count_bits(const uint8_t* bits, size_t count);

// Clears the bits that follow those copied, up to a word of them. `from` needs no slack.
void copy_bits(const uint8_t* from, size_t from_bit, uint8_t* to, size_t to_bit, size_t count);

// Changes no other bit.
void fill_bits(uint8_t* bits, size_t first, size_t count, bool value);

// A bitmap of `count` bits that all equal `value`.
Buffer make_bits(size_t count, bool value);

inline Buffer zeroed_buffer(size_t size) { return make_bits(8 * size, false); }

// Sets each of the first `count` bits to `operation(it, the other's)`, a word at a time. Changes no
// other bit.
template <typename Operation>
void combine_bits(uint8_t* bits, const uint8_t* other, size_t count, Operation operation) {
  for (size_t first = 0; first < count; first += 64) {
    const auto word = load<uint64_t>(bits + first / 8);
    const uint64_t changed = word ^ operation(word, load<uint64_t>(other + first / 8));
    store(bits + first / 8, word ^ (changed & low_bits(count - first)));
  }
}

inline void and_bits(uint8_t* bits, const uint8_t* other, size_t count) {
  combine_bits(bits, other, count, [](uint64_t a, uint64_t b) { return a & b; });
}

inline void and_not_bits(uint8_t* bits, const uint8_t* other, size_t count) {
  combine_bits(bits, other, count, [](uint64_t a, uint64_t b) { return a & ~b; });
}

inline void invert_bits(uint8_t* bits, size_t count) {
  combine_bits(bits, bits, count, [](uint64_t a, uint64_t) { return ~a; });
}

// Of the set bits among the first `count`, keeps the nth if bit n of `kept` is set.
void thin_out_bits(uint8_t* bits, size_t count, const uint8_t* kept);

}  // namespace zebra
