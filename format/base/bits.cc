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
  if (count == 0) return;
  const uint8_t filler = value ? 0xFF : 0;
  const size_t last = first + count - 1;
  const auto blend = [filler](uint8_t& byte, uint64_t changed) {
    byte = static_cast<uint8_t>((byte & ~changed) | (filler & changed));
  };
  if (first / 8 == last / 8) return blend(bits[first / 8], low_bits(count) << (first % 8));
  blend(bits[first / 8], ~low_bits(first % 8));
  blend(bits[last / 8], low_bits(last % 8 + 1));
  std::memset(bits + first / 8 + 1, filler, last / 8 - first / 8 - 1);
}

Buffer make_bits(size_t count, bool value) {
  Buffer bits(bitmap_bytes(count));
  std::memset(bits.data(), value ? 0xFF : 0, bits.size());
  return bits;
}

void thin_out_bits(uint8_t* bits, size_t count, const uint8_t* kept) {
  size_t nth = 0;
  for (size_t first = 0; first < count; first += 64) {
    auto word = load<uint64_t>(bits + first / 8);
    for (uint64_t rest = word & low_bits(count - first); rest != 0; rest &= rest - 1) {
      word ^= rest & -rest & (uint64_t{get_bit(kept, nth++)} - 1);
    }
    store(bits + first / 8, word);
  }
}

}  // namespace zebra
