#pragma once

#include <cstddef>
#include <cstdint>

namespace zebra {

// Short values are copied as a whole block of 1 to 64 bytes, whose excess the next overwrites.
constexpr size_t kLargestBlock = 64;

constexpr size_t block_size_for(size_t length) {
  return length <= 1    ? 1
         : length <= 4  ? 4
         : length <= 8  ? 8
         : length <= 16 ? 16
         : length <= 32 ? 32
                        : kLargestBlock;
}

// Values that are each padded to a block. Their number is padded to a power of two, so that a code
// from a forged file is masked, which is free, and need not be checked.
struct PaddedValues {
  const uint8_t* blocks;
  const uint8_t* lengths;
  size_t block_size;
  uint32_t code_mask;
  bool ends_in_length;  // Then a block has 8 bytes, of which the last is the value's length.
};

// Inputs and outputs have the slack of a Buffer.
struct GatherKernels {
  // For values that all have one length.
  void (*copy_equal)(const PaddedValues& values, const uint32_t* codes, size_t count, uint8_t* to);

  // Copies to `to + at`, writes the offset at which each value ends, and returns the last. `ends`
  // may be `codes`.
  size_t (*copy_unequal)(const PaddedValues& values, const uint32_t* codes, size_t count,
                         uint8_t* to, size_t at, uint32_t* ends);
};

const GatherKernels& gather_kernels();

}  // namespace zebra
