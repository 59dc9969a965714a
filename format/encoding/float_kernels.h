#pragma once

#include <cstddef>
#include <cstdint>

namespace zebra {

// The inner loops on floats of 4 or 8 bytes, compiled once for each instruction set.
struct FloatKernels {
  // `digits` is `value * divisor` rounded, or 0 if that is too large.
  void (*to_digits)(size_t width, double divisor, const uint8_t* values, size_t count,
                    int64_t* digits);
  void (*from_digits)(size_t width, double divisor, const int64_t* digits, size_t count,
                      uint8_t* values);

  // As float_bits.h describes. A float of 4 bytes has no `high`.
  void (*split)(size_t width, int shift, const uint8_t* values, size_t count, uint32_t* low,
                uint32_t* high);
  void (*join)(size_t width, int shift, const uint32_t* low, const uint32_t* high, size_t count,
               uint8_t* values);
};

const FloatKernels& float_kernels();

}  // namespace zebra
