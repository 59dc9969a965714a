#pragma once

#include <cstddef>
#include <cstdint>

namespace zebra {

template <typename T>
struct Extremes {
  T min;
  T max;
};

// The inner loops on 32-bit integers, compiled once for each instruction set. They work in whole
// registers: 128 bytes past the end of any array may be read and, for an output, overwritten.
struct LaneKernels {
  // These two require `count > 0`.
  Extremes<int32_t> (*signed_extremes)(const uint32_t* values, size_t count);
  Extremes<uint32_t> (*extremes)(const uint32_t* values, size_t count);
  uint64_t (*sum)(const uint32_t* values, size_t count);

  // A value is outside if `value - base > span`.
  size_t (*count_outside)(const uint32_t* values, size_t count, uint32_t base, uint32_t span);
  size_t (*find_outside)(const uint32_t* values, size_t count, uint32_t base, uint32_t span,
                         uint32_t* positions);

  // Turns each value into 1 if its low half shares a bit with the high half of the next, else 0.
  void (*flag_meeting)(uint32_t* values, size_t count);

  // How many values come before the first that is above `limit`. Requires that one is.
  size_t (*count_up_to)(const uint32_t* values, uint32_t limit);

  // Sets the bit of each value that is not outside, and leaves the other bits alone.
  void (*mark_inside)(const uint32_t* values, size_t count, uint32_t base, uint32_t span,
                      uint8_t* bits);

  // Keeps the values whose bit is set. `out` may be `values`.
  size_t (*select)(const uint32_t* values, size_t count, const uint8_t* bits, uint32_t* out);

  // The bit-packed part of a Packed vector.
  void (*pack)(const uint32_t* values, size_t count, uint32_t base, unsigned width, uint8_t* out);
  void (*unpack)(const uint8_t* packed, size_t count, uint32_t base, unsigned width, uint32_t* out);

  // Turns each value into `(value - base) >> shift`, with its sign.
  void (*high_bits)(uint32_t* values, size_t count, uint32_t base, unsigned shift);

  void (*add_to_each)(uint32_t* values, size_t count, uint32_t amount);

  // `out` may be either input.
  void (*add)(const uint32_t* a, const uint32_t* b, size_t count, uint32_t* out);
  void (*subtract)(const uint32_t* a, const uint32_t* b, size_t count, uint32_t* out);

  // out[i] = min(a[i] * factor + b[i], max_key). `out` may be either input.
  void (*make_keys)(const uint32_t* a, uint32_t factor, const uint32_t* b, uint32_t max_key,
                    size_t count, uint32_t* out);

  // out[i] = start + steps[0] + ... + steps[i]. `out` may be `steps`.
  void (*running_sums)(const uint32_t* steps, size_t count, uint32_t start, uint32_t* out);

  // out[i] = start + i * step.
  void (*count_up)(uint32_t start, uint32_t step, size_t count, uint32_t* out);

  // out[i] = table[keys[i]], for keys below `size`. `table` needs no slack. `out` may be `keys`.
  void (*look_up)(const uint32_t* table, size_t size, const uint32_t* keys, size_t count,
                  uint32_t* out);

  // Writes each value as often as its length says.
  void (*repeat)(const uint32_t* values, const uint32_t* lengths, size_t runs, uint32_t* out);
};

// The best kernels that this processor runs.
const LaneKernels& lane_kernels();

}  // namespace zebra
