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

// Inputs and outputs have the slack of a Buffer.
struct GatherKernels {
  // From `size` values of `width` bytes, at most kLargestBlock, that lie end to end.
  void (*copy_equal)(const uint8_t* values, size_t size, size_t width, const uint32_t* rows,
                     size_t count, uint8_t* to);

  // From values that each fill a block, to `to + at`. Writes the offset at which each ends, and
  // returns the last. `ends` may be `rows`.
  size_t (*copy_padded)(const uint8_t* blocks, const uint8_t* lengths, size_t block_size,
                        const uint32_t* rows, size_t count, uint8_t* to, size_t at, uint32_t* ends);
};

const GatherKernels& gather_kernels();

}  // namespace zebra
