// Reads doubles, and tells at the same time whether they would be written with the same digits.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "format/text/float_kernels.h"
#include "format/text/numeral.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "format/text/float_scan_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace zebra::HWY_NAMESPACE {
namespace {

// The sum of two doubles, of which the second is what the first had to round off.
struct Precise {
  double head;
  double tail;
};

constexpr auto kDivisors = [] {
  std::array<Precise, 55> powers_of_ten{};
  Int128 fives = 1;
  double twos = 1;
  for (Precise& power : powers_of_ten) {
    if (twos > 1) fives *= 5;
    const auto head = static_cast<double>(fives);
    power = {head * twos, static_cast<double>(fives - static_cast<Int128>(head)) * twos};
    twos *= 2;
  }
  return powers_of_ten;
}();

constexpr size_t kSlot = 32;

// What one loop of `doubles` hands to the next.
struct Numerals {
  std::array<char, (kFloatsAtOnce + 2) * kSlot> digits;  // In each slot to the right, behind zeros.
  std::array<double, kFloatsAtOnce> divisor;             // Signed. NaN for a text that is refused.
  std::array<double, kFloatsAtOnce> divisor_tail;
};

// Takes an ending such as e-7 or e-07 from a text of five or more bytes, and returns its number.
HWY_INLINE size_t take_negative_exponent(std::string_view& text) {
  const size_t count = text[text.size() - 3] == 'e' ? 1 : 2;
  const char* mark = text.data() + text.size() - count - 2;
  uint64_t exponent = 0;
  if (mark[0] != 'e' || mark[1] != '-' || !read_digits(mark + 2, count, exponent)) return 0;
  text.remove_suffix(count + 2);
  return exponent;
}

HWY_INLINE void place(std::string_view text, size_t i, Numerals& numerals) {
  char* const end = numerals.digits.data() + (i + 1) * kSlot;
  std::fill_n(end - kSlot, kSlot, '0');
  numerals.divisor[i] = numerals.divisor_tail[i] = std::numeric_limits<double>::quiet_NaN();
  if (text.size() < 6 || text.size() > kSlot) return;
  const auto negative = static_cast<size_t>(text[0] == '-');
  text.remove_prefix(negative);
  const size_t exponent = take_negative_exponent(text);
  size_t whole = count_leading_digits(text.data());
  if (whole == 8) whole += count_leading_digits(text.data() + 8);
  if (whole == 0 || whole + 1 >= text.size() || text[whole] != '.') return;
  const size_t decimals = text.size() - whole - 1;
  if (has_leading_zero(text.data(), whole) || decimals + exponent >= kDivisors.size()) return;
  hwy::CopyBytes<16>(text.data(), end - decimals - whole);
  hwy::CopyBytes<kSlot>(text.data() + whole + 1, end - decimals);
  const auto [head, tail] = kDivisors[decimals + exponent];
  numerals.divisor[i] = std::bit_cast<double>(std::bit_cast<uint64_t>(head) | negative << 63);
  numerals.divisor_tail[i] = tail;
}

// The number that four digits spell, or more than any such if they are not digits.
HWY_INLINE int32_t join_four(uint32_t text) {
  const uint32_t values = text ^ 0x30303030U;
  const uint32_t others = (values | (values + 0x76767676U)) & 0x80808080U;
  const uint32_t pairs = (values * (1 + (10 << 8)) >> 8) & 0x00FF00FFU;
  return static_cast<int32_t>(others != 0 ? 1U << 14 : pairs * (1 + (100 << 16)) >> 16);
}

// The double nearest to `digits` over `divisor`, or NaN if in doubt or if its shortest form has
// other digits. Distances are in units of the last digit.
HWY_INLINE double quotient(Precise digits, double last_digit, Precise divisor) {
  constexpr uint64_t kExponentBits = uint64_t{0x7FF} << 52;
  constexpr double kMargin = 1 + 0x1p-20;  // Far more than the distances are off by.
  const auto excess_of = [&](double value) HWY_ATTR {
    return std::fma(value, divisor.head, -digits.head) + (value * divisor.tail - digits.tail);
  };
  const double reciprocal = 1 / divisor.head;
  const double near = digits.head * reciprocal;
  const double value = near - excess_of(near) * reciprocal;
  const double excess = excess_of(value);
  const auto power_of_two = std::bit_cast<double>(std::bit_cast<uint64_t>(value) & kExponentBits);
  const double half_gap = power_of_two * 0x1p-53 * divisor.head;
  const double distance = std::abs(excess) * kMargin;
  const double to_shorter = 5 - std::abs(last_digit + excess - 5);
  // No two numbers of 15 digits share a double. Below a power of two the gap is another.
  const int is_shortest =
      int{digits.head < 1e15} | (int{distance < 0.5} & int{to_shorter > half_gap * kMargin});
  const int is_sound = is_shortest & int{distance < half_gap} & int{value != power_of_two};
  return std::bit_cast<double>(std::bit_cast<uint64_t>(value) |
                               (static_cast<uint64_t>(is_sound) - 1));
}

// In loops of their own, all steps but the first run on several values at once.
void doubles(std::span<const std::string_view> texts, double* values) {
  constexpr size_t kFours = kSlot / 4;
  const size_t count = texts.size();
  Numerals numerals;
  for (size_t i = 0; i < count; ++i) place(texts[i], i, numerals);
  std::array<int32_t, kFloatsAtOnce * kFours> fours;
  for (size_t i = 0; i < count * kFours; ++i) {
    fours[i] = join_four(load<uint32_t>(numerals.digits.data() + 4 * i));
  }
  std::array<int32_t, kFloatsAtOnce> high;
  std::array<int32_t, kFloatsAtOnce> low;
  for (size_t i = 0; i < count; ++i) {
    const int32_t* four = fours.data() + i * kFours;
    const int32_t beyond = four[0] | four[1] | four[2] | (four[3] + 6) >> 4 |
                           (four[4] | four[5] | four[6] | four[7]) >> 14;
    // Zero is refused, as it has no gap.
    const int32_t keep = -static_cast<int32_t>(beyond == 0);
    high[i] = (four[3] & keep) * 100'000'000 + ((four[4] * 10'000 + four[5]) & keep);
    low[i] = (four[6] * 10'000 + four[7]) & keep;
  }
  for (size_t i = 0; i < count; ++i) {
    const double upper = high[i] * 1e8;  // Exact.
    const double head = upper + low[i];
    const double value = quotient({head, upper - head + low[i]}, low[i] % 10,
                                  {std::abs(numerals.divisor[i]), numerals.divisor_tail[i]});
    values[i] = std::copysign(value, numerals.divisor[i]);
  }
}

}  // namespace
}  // namespace zebra::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zebra {

HWY_EXPORT(doubles);

size_t scan_doubles(std::span<const std::string_view> texts, double* values) {
  texts = texts.first(std::min(texts.size(), kFloatsAtOnce));
  HWY_DYNAMIC_DISPATCH(doubles)(texts, values);
  return texts.size();
}

}  // namespace zebra
#endif
