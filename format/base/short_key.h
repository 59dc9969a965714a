#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "format/base/bytes.h"

namespace zebra {

// Up to `8 * kWords` bytes, padded with zeros.
template <size_t kWords>
struct ShortKey {
  // Reads `8 * kWords` bytes, whatever `size` is, and no branch depends on it.
  static ShortKey from(const void* bytes, size_t size) {
    ShortKey key;
#pragma GCC unroll 4
    for (size_t i = 0; i < kWords; ++i) {
      key.words[i] = load<uint64_t>(static_cast<const uint8_t*>(bytes) + 8 * i) &
                     load<uint64_t>(mask(size) + 8 * i);
    }
    return key;
  }

  // `8 * kWords` bytes, of which the first `size` are all ones and the others zero.
  static const uint8_t* mask(size_t size) { return kMasks.data() + 8 * kWords - size; }

  // The high bits are the good ones.
  uint64_t hash() const {
    constexpr std::array<uint64_t, 4> kFactors = {0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F,
                                                  0xD6E8FEB86659FD93, 0xA0761D6478BD642F};
    uint64_t sum = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < kWords; ++i) sum += words[i] * kFactors[i];
    return sum;
  }

  bool operator==(const ShortKey& other) const {
    uint64_t difference = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < kWords; ++i) difference |= words[i] ^ other.words[i];
    return difference == 0;
  }

  std::array<uint64_t, kWords> words;

 private:
  static constexpr auto kMasks = [] {
    std::array<uint8_t, 16 * kWords> masks{};
    for (size_t i = 0; i < 8 * kWords; ++i) masks[i] = 0xFF;
    return masks;
  }();
};

}  // namespace zebra
