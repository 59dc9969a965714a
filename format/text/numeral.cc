#include "format/text/numeral.h"

#include <fmt/compile.h>

#include <algorithm>

namespace zebra {
namespace {

constexpr Int128 kBound = power_of_ten(38);
constexpr int64_t kLargestExponent = int64_t{1} << 40;  // Beyond the length of any text.

std::string_view take_digits(std::string_view& text) {
  size_t count = 0;
  while (count < text.size() && is_digit(text[count])) ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

// Takes the first character if it is one of the two, else gives 0.
char take_either(std::string_view& text, char a, char b) {
  if (text.empty() || (text[0] != a && text[0] != b)) return 0;
  const char taken = text[0];
  text.remove_prefix(1);
  return taken;
}

}  // namespace

std::optional<Numeral> Numeral::scan(std::string_view text) {
  Numeral numeral;
  numeral.sign = take_either(text, '-', '+');
  numeral.whole = take_digits(text);
  numeral.has_point = take_either(text, '.', '.') != 0;
  numeral.fraction = take_digits(text);
  if (numeral.whole.empty() && numeral.fraction.empty()) return std::nullopt;
  if (take_either(text, 'e', 'E') != 0) {
    const char exponent_sign = take_either(text, '-', '+');
    const std::string_view digits = take_digits(text);
    if (digits.empty()) return std::nullopt;
    int64_t size = 0;
    for (const char digit : digits) size = std::min(size * 10 + (digit - '0'), kLargestExponent);
    numeral.exponent = exponent_sign == '-' ? -size : size;
  }
  if (!text.empty()) return std::nullopt;
  return numeral;
}

Floor Numeral::floor(int64_t scale) const {
  const Floor beyond{sign == '-' ? -kBound : kBound, false};
  int64_t places = std::ssize(whole) + exponent.value_or(0) + scale;  // Digits above the unit.
  Int128 value = 0;
  bool exact = true;
  for (const std::string_view digits : {whole, fraction}) {
    for (const char digit : digits) {
      if (places-- <= 0) {
        exact = exact && digit == '0';
      } else if (value >= kBound / 10) {
        return beyond;
      } else {
        value = value * 10 + (digit - '0');
      }
    }
  }
  for (; places > 0 && value != 0; --places) {
    if (value >= kBound / 10) return beyond;
    value *= 10;
  }
  return {sign == '-' ? -value - (exact ? 0 : 1) : value, exact};
}

char* write_decimal(Int128 value, int scale, char* out) {
  out = write_sign(value < 0, out);
  const UInt128 size = value < 0 ? -static_cast<UInt128>(value) : static_cast<UInt128>(value);
  const auto decimals = static_cast<size_t>(scale);
  if (size >> 64 == 0 && decimals < kPowersOfTen.size()) [[likely]] {
    out = write_unsigned(static_cast<uint64_t>(size) / kPowersOfTen[decimals], out);
    if (decimals == 0) return out;
    *out++ = '.';
    return write_digits(static_cast<uint64_t>(size) % kPowersOfTen[decimals], decimals, out);
  }
  char* end = fmt::format_to(out, FMT_COMPILE("{:0{}}"), size, scale + 1);
  if (decimals == 0) return end;
  std::copy_backward(end - decimals, end, end + 1);
  *(end - decimals) = '.';
  return end + 1;
}

}  // namespace zebra
