// The shortest forms of floats that need no exponent. For those, the power of ten that brings the
// last digit to the units is a double, so a fused multiplication gives every digit exactly.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "format/text/digits.h"
#include "format/text/float_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "format/text/float_write_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace zebra::HWY_NAMESPACE {
namespace {

template <typename T>
using Each = std::array<T, kFloatsAtOnce>;

constexpr size_t kSlot = 32;
constexpr uint32_t kZeros = 0x30303030;

// For the floats between two powers of two: so many decimals that the gap between neighbours is
// from 1 to 10 last digits. So at most one multiple of ten gives a value back, and if none does,
// the nearest digit will. Below a power of two the gap is narrower, but those have few digits.
struct Scale {
  double factor = 1;
  double half_gap = 0.5;
  size_t decimals = 0;
};

// By how often the gap is halved from 1. A double of 0.0001 takes the most.
constexpr auto kScales = [] {
  std::array<Scale, 67> scales;
  for (size_t i = 1; i < scales.size(); ++i) {
    const auto [factor, half_gap, decimals] = scales[i - 1];
    scales[i] = half_gap > 1 ? Scale{factor, half_gap / 2, decimals}
                             : Scale{10 * factor, 5 * half_gap, decimals + 1};
  }
  return scales;
}();

struct Parts {
  Each<uint64_t> whole;
  Each<double> fraction;
  Each<double> factor;
  Each<double> half_gap;
  Each<size_t> decimals;  // 0 for a value that needs an exponent.
};

template <typename T>
HWY_INLINE void take_apart(T value, size_t i, Parts& parts) {
  constexpr int kFractionBits = std::numeric_limits<T>::digits - 1;
  const double given = std::abs(value);
  const bool is_plain = given < static_cast<double>(uint64_t{1} << kFractionBits) &&
                        std::bit_cast<uint64_t>(given) - 1 >= std::bit_cast<uint64_t>(1e-4) - 1;
  const double size = is_plain ? given : 0;
  const uint64_t halvings = 1023 + kFractionBits - (std::bit_cast<uint64_t>(size) >> 52);
  const Scale& scale = kScales[std::min<uint64_t>(halvings, kScales.size() - 1)];
  const auto whole = static_cast<int64_t>(size);
  parts.whole[i] = static_cast<uint64_t>(whole);
  parts.fraction[i] = size - static_cast<double>(whole);
  parts.factor[i] = scale.factor;
  parts.half_gap[i] = scale.half_gap;
  parts.decimals[i] = is_plain ? scale.decimals : 0;
}

// A tie goes to the even number. Compilers do not vectorise std::nearbyint.
HWY_INLINE double rounded(double value) { return value + 0x1.8p52 - 0x1.8p52; }

// The decimals of a value, with up to 17 digits, as `high` times 10^8 plus `low`.
HWY_INLINE void choose_decimals(const Parts& parts, size_t i, int32_t& high, int32_t& low) {
  const double scaled = parts.fraction[i] * parts.factor[i];
  const double upper = rounded(scaled * 1e-8);
  const double lower = scaled - upper * 1e8;
  const double tens = 10 * rounded(lower * 0.1);
  const double units = lower - tens + std::fma(parts.fraction[i], parts.factor[i], -scaled);
  const double shorter = 10 * rounded(units * 0.1);
  const bool is_near = std::isless(std::abs(units - shorter), parts.half_gap[i]);
  const auto rest = static_cast<int32_t>(tens + rounded(is_near ? shorter : units));
  high = static_cast<int32_t>(upper) - (rest < 0 ? 1 : 0);
  low = rest + (rest < 0 ? 100'000'000 : 0);
}

// The four digit values of a number below 10,000.
HWY_INLINE uint32_t split_four(uint32_t number) {
  const uint32_t hundreds = number * 5243 >> 19;
  const uint32_t pairs = hundreds | (number - 100 * hundreds) << 16;
  const uint32_t tens = pairs * 103 >> 10 & 0x000F000FU;
  return tens | (pairs - 10 * tens) << 8;
}

// Fills a slot with the digits, to the right and behind zeros. Returns where the last that is not
// zero ends.
HWY_INLINE int32_t spell(uint32_t high, uint32_t low, uint32_t* slot) {
  const uint32_t middle = high % 100'000'000;
  const std::array fours = {high / 100'000'000 << 24, split_four(middle / 10'000),
                            split_four(middle % 10'000), split_four(low / 10'000),
                            split_four(low % 10'000)};
  slot[0] = slot[1] = slot[2] = kZeros;
  int32_t last = 0;
  int32_t start = 0;
#pragma GCC unroll 5
  for (size_t i = 0; i < fours.size(); ++i) {
    slot[3 + i] = fours[i] | kZeros;
    last = fours[i] != 0 ? static_cast<int32_t>(fours[i]) : last;
    start = fours[i] != 0 ? static_cast<int32_t>(4 * (3 + i)) : start;
  }
  return start + 1 + int{last > 0xFF} + int{last > 0xFFFF} + int{last > 0xFFFFFF};
}

// In loops of their own, the middle steps run on several values at once.
template <typename T>
HWY_INLINE void write(const T* values, std::span<ShortText> texts) {
  const size_t count = texts.size();
  Parts parts;
  for (size_t i = 0; i < count; ++i) take_apart(values[i], i, parts);
  Each<int32_t> high;
  Each<int32_t> low;
  for (size_t i = 0; i < count; ++i) choose_decimals(parts, i, high[i], low[i]);
  std::array<uint32_t, (kFloatsAtOnce + 1) * kSlot / 4> slots;
  Each<int32_t> ends;
  for (size_t i = 0; i < count; ++i) {
    ends[i] = spell(static_cast<uint32_t>(high[i]), static_cast<uint32_t>(low[i]),
                    slots.data() + i * (kSlot / 4));
  }
  for (size_t i = 0; i < count; ++i) {
    char* const text = texts[i].chars.data();
    char* out = write_unsigned(parts.whole[i], write_sign(std::signbit(values[i]), text));
    *out++ = '.';
    const size_t first = kSlot - parts.decimals[i];
    hwy::CopyBytes<kSlot>(reinterpret_cast<const char*>(slots.data()) + i * kSlot + first, out);
    out += std::max(static_cast<size_t>(ends[i]), first + 1) - first;
    texts[i].size = static_cast<uint8_t>(parts.decimals[i] == 0 ? 0 : out - text);
  }
}

HWY_FLATTEN void plain_floats(const float* values, std::span<ShortText> texts) {
  write(values, texts);
}
HWY_FLATTEN void plain_doubles(const double* values, std::span<ShortText> texts) {
  write(values, texts);
}

}  // namespace
}  // namespace zebra::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zebra {

HWY_EXPORT(plain_floats);
HWY_EXPORT(plain_doubles);

void write_plain_floats(const float* values, std::span<ShortText> texts) {
  HWY_DYNAMIC_DISPATCH(plain_floats)(values, texts);
}

void write_plain_floats(const double* values, std::span<ShortText> texts) {
  HWY_DYNAMIC_DISPATCH(plain_doubles)(values, texts);
}

}  // namespace zebra
#endif
