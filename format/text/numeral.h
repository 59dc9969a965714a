#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "format/text/digits.h"
#include "zebra/text.h"

namespace zebra {

// The parts of a number such as -12.50e3.
struct Numeral {
  char sign = 0;
  std::string_view whole;
  std::string_view fraction;
  bool has_point = false;
  std::optional<int64_t> exponent;

  static std::optional<Numeral> scan(std::string_view text);

  bool is_integer() const { return !has_point && !exponent; }

  // Whether it is spelled as a quantity. 007, +49 and "3." are codes, which a number would change.
  bool is_quantity() const {
    return sign != '+' && (whole.size() < 2 || whole[0] != '0') && has_point != fraction.empty();
  }

  // In units of 10^-scale.
  Floor floor(int64_t scale) const;
};

// A quantity of at most 15 digits and no exponent, as nearly all numbers in files are.
struct ShortNumeral {
  uint64_t digits;  // Without the point.
  size_t scale;     // How many of them follow the point.
  bool negative;

  int64_t signed_digits() const {
    const auto sign = -static_cast<int64_t>(negative);
    return (static_cast<int64_t>(digits) ^ sign) - sign;
  }
};

// Zeros come at random, so this is one comparison and not two branches.
inline bool has_leading_zero(const char* digits, size_t count) {
  return static_cast<size_t>(*digits == '0') * count > 1;
}

// These two return false for all that they do not handle, and read up to 16 bytes past `text`.

inline bool scan_short_integer(std::string_view text, ShortNumeral& numeral) {
  numeral.negative = *text.data() == '-';
  numeral.scale = 0;
  const char* first = text.data() + static_cast<size_t>(numeral.negative);
  const size_t count = text.size() - static_cast<size_t>(numeral.negative);
  if (count > 15 || !read_digits(first, count, numeral.digits)) return false;
  // Only 0 itself starts with a zero; -0 is not an integer.
  return !has_leading_zero(first, text.size());
}

[[gnu::always_inline]] inline bool scan_short_numeral(std::string_view text,
                                                      ShortNumeral& numeral) {
  numeral.negative = *text.data() == '-';
  const char* first = text.data() + static_cast<size_t>(numeral.negative);
  const size_t size = text.size() - static_cast<size_t>(numeral.negative);
  const size_t whole = count_leading_digits(first);
  if (whole >= size || first[whole] != '.') return scan_short_integer(text, numeral);
  numeral.scale = size - whole - 1;
  if (whole == 0 || numeral.scale == 0 || has_leading_zero(first, whole)) return false;
  if (size <= 9) [[likely]] {
    const uint64_t before_point = (uint64_t{1} << (8 * whole)) - 1;
    const uint64_t head = load<uint64_t>(first) ^ each_byte('0');
    const uint64_t tail = load<uint64_t>(first + 1) ^ each_byte('0');
    const uint64_t values = ((head & before_point) | (tail & ~before_point)) << (72 - 8 * size);
    numeral.digits = join_digits(values);
    return all_digits(values);
  }
  if (size > 16 || !read_digits(first + whole + 1, numeral.scale, numeral.digits)) return false;
  numeral.digits += join_digits(load_digits(first, whole)) * kPowersOfTen[numeral.scale];
  return true;
}

// Writes `value` divided by 10^scale, with `scale` decimals. Needs 48 bytes.
char* write_decimal(Int128 value, int scale, char* out);

}  // namespace zebra
