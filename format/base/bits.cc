#include "format/base/bits.h"

#include <cstring>

namespace zebra {
namespace {

// The most bits that a word holds whatever their position in the first byte.
constexpr size_t kBitsPerStep = 56;

uint64_t read_bits(const uint8_t* bits, size_t first, size_t count) {
  const size_t size = bitmap_bytes(first % 8 + count);
  uint64_t word = 0;
  if (size == sizeof word) {
    word = load<uint64_t>(bits + first / 8);
  } else {
    for (size_t i = 0; i < size; ++i) word |= uint64_t{bits[first / 8 + i]} << (8 * i);
  }
  return word >> (first % 8) & low_bits(count);
}

}  // namespace

size_t count_bits(const uint8_t* bits, size_t count) {
  size_t set = 0;
  for (size_t i = 0; i < count; i += 64) {
    set += static_cast<size_t>(std::popcount(read_bits(bits, i, std::min<size_t>(64, count - i))));
  }
  return set;
}

void copy_bits(const uint8_t* from, size_t from_bit, uint8_t* to, size_t to_bit, size_t count) {
  size_t done = 0;
  if (from_bit % 8 == 0 && to_bit % 8 == 0 && count >= 8) {
    std::memcpy(to + to_bit / 8, from + from_bit / 8, count / 8);
    done = count / 8 * 8;
  }
  for (; done < count; done += kBitsPerStep) {
    const uint64_t word = read_bits(from, from_bit + done, std::min(kBitsPerStep, count - done));
    uint8_t* at = to + (to_bit + done) / 8;
    const size_t shift = (to_bit + done) % 8;
    store(at, (*at & low_bits(shift)) | word << shift);
  }
}

void fill_bits(uint8_t* bits, size_t first, size_t count, bool value) {
  size_t end = first + count;
  for (; first < end && first % 8 != 0; ++first) put_bit(bits, first, value);
  for (; first < end && end % 8 != 0; --end) put_bit(bits, end - 1, value);
  std::memset(bits + first / 8, value ? 0xFF : 0, (end - first) / 8);
}

}  // namespace zebra
