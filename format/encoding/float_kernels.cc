#include "format/encoding/float_kernels.h"

#include <bit>
#include <type_traits>

#include "format/base/bytes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "format/encoding/float_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Plain loops, which the compiler vectorises for each target and each width.

HWY_BEFORE_NAMESPACE();
namespace zebra::HWY_NAMESPACE {
namespace {

// Doubles from 2^52 to 2^53 are the integers, one bit pattern after another. Passing through the
// middle of that range rounds and converts with an addition, which every target has.
constexpr double kIntegerOrigin = 0x1.8p52;
constexpr auto kIntegerOriginBits = std::bit_cast<uint64_t>(kIntegerOrigin);
constexpr uint64_t kDigitsLimit = uint64_t{1} << 51;

template <typename Float>
void digits_of(double divisor, const Float* HWY_RESTRICT values, size_t count,
               int64_t* HWY_RESTRICT digits) {
  for (size_t i = 0; i < count; ++i) {
    const uint64_t rounded =
        std::bit_cast<uint64_t>(values[i] * divisor + kIntegerOrigin) - kIntegerOriginBits;
    digits[i] = rounded + kDigitsLimit < 2 * kDigitsLimit ? static_cast<int64_t>(rounded) : 0;
  }
}

template <typename Float>
void floats_of(double divisor, const int64_t* HWY_RESTRICT digits, size_t count,
               Float* HWY_RESTRICT values) {
  for (size_t i = 0; i < count; ++i) {
    const auto moved = std::bit_cast<double>(static_cast<uint64_t>(digits[i]) + kIntegerOriginBits);
    values[i] = static_cast<Float>((moved - kIntegerOrigin) / divisor);
  }
}

void to_digits(size_t width, double divisor, const uint8_t* values, size_t count, int64_t* digits) {
  if (width == 4) return digits_of(divisor, reinterpret_cast<const float*>(values), count, digits);
  digits_of(divisor, reinterpret_cast<const double*>(values), count, digits);
}

void from_digits(size_t width, double divisor, const int64_t* digits, size_t count,
                 uint8_t* values) {
  if (width == 4) return floats_of(divisor, digits, count, reinterpret_cast<float*>(values));
  floats_of(divisor, digits, count, reinterpret_cast<double*>(values));
}

template <typename Float>
using Bits = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;

template <typename Float>
constexpr int kSignPlace = 8 * sizeof(Float) - 1;

template <typename Float>
constexpr auto kBitsOfOne = std::bit_cast<Bits<Float>>(Float{1});

template <typename Float>
void split_as(int shift, const uint8_t* values, size_t count, uint32_t* HWY_RESTRICT low,
              uint32_t* HWY_RESTRICT high) {
  const auto* bits = reinterpret_cast<const Bits<Float>*>(values);
  for (size_t i = 0; i < count; ++i) {
    const Bits<Float> distance = (bits[i] << 1 >> 1 >> shift) - (kBitsOfOne<Float> >> shift);
    const Bits<Float> both = distance << 1 | bits[i] >> kSignPlace<Float>;
    low[i] = static_cast<uint32_t>(both);
    if constexpr (sizeof both == 8) high[i] = static_cast<uint32_t>(both >> 32);
  }
}

template <typename Float>
void join_as(int shift, const uint32_t* HWY_RESTRICT low, const uint32_t* HWY_RESTRICT high,
             size_t count, uint8_t* values) {
  auto* HWY_RESTRICT bits = reinterpret_cast<Bits<Float>*>(values);
  for (size_t i = 0; i < count; ++i) {
    Bits<Float> both = low[i];
    if constexpr (sizeof both == 8) both |= uint64_t{high[i]} << 32;
    const Bits<Float> magnitude = ((both >> 1 << shift) + kBitsOfOne<Float>) << 1 >> 1;
    bits[i] = magnitude | both << kSignPlace<Float>;
  }
}

void split(size_t width, int shift, const uint8_t* values, size_t count, uint32_t* low,
           uint32_t* high) {
  (width == 4 ? split_as<float> : split_as<double>)(shift, values, count, low, high);
}

void join(size_t width, int shift, const uint32_t* low, const uint32_t* high, size_t count,
          uint8_t* values) {
  (width == 4 ? join_as<float> : join_as<double>)(shift, low, high, count, values);
}

constexpr FloatKernels kKernels = {
    .to_digits = to_digits, .from_digits = from_digits, .split = split, .join = join};

const FloatKernels* float_table() { return &kKernels; }

}  // namespace
}  // namespace zebra::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zebra {

HWY_EXPORT(float_table);

const FloatKernels& float_kernels() { return *HWY_DYNAMIC_DISPATCH(float_table)(); }

}  // namespace zebra
#endif
