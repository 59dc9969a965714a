#include "format/text/floats.h"

#include <fast_float/fast_float.h>
#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace zebra {
namespace {

template <typename T>
char* write_shortest(T value, char* out) {
  if (std::isnan(value)) return std::ranges::copy(std::string_view("nan"), out).out;
  char* end = fmt::format_to(out, FMT_COMPILE("{}"), value);
  if (!std::all_of(out + 1, end, is_digit)) return end;
  return std::ranges::copy(std::string_view(".0"), end).out;  // So that it is read as a float.
}

// The digits of a numeral, without its point and outer zeros, in two pieces.
std::array<std::string_view, 2> significant_digits(const Numeral& numeral) {
  auto whole = numeral.whole;
  auto fraction = numeral.fraction;
  while (whole.starts_with('0')) whole.remove_prefix(1);
  while (fraction.ends_with('0')) fraction.remove_suffix(1);
  while (whole.empty() && fraction.starts_with('0')) fraction.remove_prefix(1);
  while (fraction.empty() && whole.ends_with('0')) whole.remove_suffix(1);
  return {whole, fraction};
}

bool same_digits(const Numeral& a, const Numeral& b) {
  auto left = significant_digits(a);
  auto right = significant_digits(b);
  if (left[0].size() > right[0].size()) std::swap(left, right);
  const std::string_view middle = right[0].substr(left[0].size());
  return right[0].starts_with(left[0]) && left[1].starts_with(middle) &&
         left[1].substr(middle.size()) == right[1];
}

struct Scale {
  int64_t power_of_five = 1;
  double power_of_ten = 1;
};

constexpr auto kScales = [] {
  std::array<Scale, 26> scales;
  for (size_t i = 1; i < scales.size(); ++i) {
    const int64_t five = 5 * scales[i - 1].power_of_five;
    scales[i] = {five, static_cast<double>(five) * static_cast<double>(uint64_t{1} << i)};
  }
  return scales;
}();

// Takes an ending such as e-7 or e-07 from a long text, and returns its number.
size_t take_negative_exponent(std::string_view& text) {
  const size_t count = text[text.size() - 3] == 'e' ? 1 : 2;
  const char* mark = text.data() + text.size() - count - 2;
  uint64_t exponent = 0;
  if (mark[0] != 'e' || mark[1] != '-' || !read_digits(mark + 2, count, exponent)) return 0;
  if (exponent != 0) text.remove_suffix(count + 2);
  return exponent;
}

// For an unsigned quantity with a point and 15 to 17 significant digits; some others pass too.
bool scan_long_numeral(std::string_view text, uint64_t& digits, size_t& scale) {
  if (text.size() < 16) return false;
  const size_t exponent = take_negative_exponent(text);
  size_t whole = count_leading_digits(text.data());
  if (whole == 8) whole += count_leading_digits(text.data() + 8);
  if (whole >= text.size() || text[whole] != '.' || has_leading_zero(text.data(), whole) ||
      !read_digits(text.data(), whole, digits)) {
    return false;
  }
  const char* decimals = text.data() + whole + 1;
  const size_t count = text.size() - whole - 1;
  if (count > 24 || static_cast<size_t>(digits != 0) * (whole + count) > 17) return false;
  scale = count + exponent;
  digits *= kPowersOfTen[std::min<size_t>(count, 16)];
  if (count <= 8) {
    uint64_t fraction = 0;
    const bool sound = read_digits(decimals, count, fraction);
    digits += fraction;
    return sound;
  }
  // The decimals in three words from the right, with no branch on their number.
  const size_t top_count = std::max<size_t>(count, 16) - 16;
  const uint64_t top = load_digits(decimals, 8) << (32 - 4 * top_count) << (32 - 4 * top_count);
  const uint64_t middle = load_digits(decimals + top_count, count - 8 - top_count);
  const uint64_t low = load_digits(decimals + count - 8, 8);
  digits +=
      (top >> 56) * kPowersOfTen[16] + join_digits(middle) * kPowersOfTen[8] + join_digits(low);
  return top << 8 == 0 && all_digits(top) && all_digits(middle) && all_digits(low);
}

}  // namespace

template <typename T>
std::optional<T> parse_float(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::conditional_t<std::is_same_v<T, float>, float, double> wide = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), wide);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  const auto value = static_cast<T>(wide);
  if (std::isinf(static_cast<double>(value)) && Numeral::scan(text)) return std::nullopt;
  return value;
}

template std::optional<Half> parse_float(std::string_view);
template std::optional<float> parse_float(std::string_view);
template std::optional<double> parse_float(std::string_view);

std::optional<double> unchanged_double(std::string_view text, const Numeral& numeral) {
  const std::optional<double> value = parse_float<double>(text);
  if (!value) return std::nullopt;
  // From here on a double cannot tell neighbouring integers apart, so these are ids.
  if (numeral.is_integer() && std::abs(*value) >= 0x1p53) return std::nullopt;
  if (numeral.whole.size() + numeral.fraction.size() <= 15 && std::isnormal(*value)) return value;
  std::array<char, 40> shortest{};
  const char* end = write_shortest(*value, shortest.data());
  const std::optional<Numeral> written = Numeral::scan({shortest.data(), end});
  return written && same_digits(numeral, *written) ? value : std::nullopt;
}

bool scan_shortest_double(std::string_view text, double& value) {
  const bool negative = text.starts_with('-');
  text.remove_prefix(static_cast<size_t>(negative));
  uint64_t digits = 0;
  size_t scale = 0;
  if (!scan_long_numeral(text, digits, scale) || scale >= kScales.size() ||
      digits - kPowersOfTen[14] >= kPowersOfTen[17] - kPowersOfTen[14]) {
    return false;
  }

  // A double near the text, and then distances from it in exact integers. Their unit makes the gap
  // between doubles `gap`, and the text's last digit `last_digit`.
  constexpr uint64_t kHiddenBit = uint64_t{1} << 52;
  const auto near = std::bit_cast<uint64_t>(static_cast<double>(static_cast<int64_t>(digits)) /
                                            kScales[scale].power_of_ten);
  const uint64_t mantissa = near % kHiddenBit;
  if (mantissa < 2 || mantissa > kHiddenBit - 2) return false;  // The gap changes here.
  const int64_t gap = kScales[scale].power_of_five;
  const uint64_t shift = 1075 - (near >> 52) - scale;
  if (shift > 59) return false;
  const int64_t last_digit = int64_t{1} << shift;
  // The products overflow, but their difference is small.
  auto excess = static_cast<int64_t>((mantissa + kHiddenBit) * static_cast<uint64_t>(gap) -
                                     (digits << shift));
  const int64_t step =
      static_cast<int64_t>(2 * excess < -gap) - static_cast<int64_t>(2 * excess > gap);
  excess += step * gap;
  const int64_t to_shorter = static_cast<int64_t>(digits % 10) * last_digit + excess;
  value = std::bit_cast<double>((near + static_cast<uint64_t>(step)) |
                                static_cast<uint64_t>(negative) << 63);
  return 2 * std::abs(excess) < std::min(gap, last_digit) &&
         2 * std::min(to_shorter, 10 * last_digit - to_shorter) > gap;
}

bool names_non_finite(std::string_view text) {
  if (text == "nan" || text == "NaN") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  return text == "inf" || text == "Inf" || text == "Infinity";
}

char* write_float(double value, char* out) {
  // Most stored doubles were read from a few decimals. No two numbers of 15 digits share a double,
  // so if these give `value` back, they are its shortest form.
  const double size = std::abs(value);
  if (!(size < 1e9) || (size < 1e-4 ? size : 0) != 0) return write_shortest(value, out);
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): the next line checks it, and llround is a call.
  const auto millionths = static_cast<int64_t>(size * 1e6 + 0.5);
  if (static_cast<double>(millionths) / 1e6 != size) return write_shortest(value, out);
  out = write_sign(std::signbit(value), out);
  out = write_unsigned(static_cast<uint64_t>(millionths) / 1000000, out);
  const uint64_t decimals = split_digits(static_cast<uint64_t>(millionths) % 1000000) >> 16;
  *out++ = '.';
  store(out, decimals | each_byte('0'));
  return out + 8 - std::countl_zero(decimals | 1) / 8;
}

char* write_float(float value, char* out) { return write_shortest(value, out); }

char* write_float(Half value, char* out) {
  const auto exact = static_cast<double>(value);
  for (int decimals = 0; decimals < 5 && std::isfinite(exact); ++decimals) {
    const std::string_view text(out, fmt::format_to(out, "{:.{}e}", exact, decimals));
    const double rounded = parse_float<double>(text).value_or(exact);
    if (static_cast<Half>(rounded) == value) return write_shortest(rounded, out);
  }
  return write_shortest(exact, out);
}

}  // namespace zebra
