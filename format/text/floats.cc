#include "format/text/floats.h"

#include <fast_float/fast_float.h>
#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "format/text/float_kernels.h"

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

bool names_non_finite(std::string_view text) {
  if (text == "nan" || text == "NaN") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  return text == "inf" || text == "Inf" || text == "Infinity";
}

template <typename T>
void write_floats(const T* values, std::span<ShortText> texts) {
  for (size_t first = 0; first < texts.size(); first += kFloatsAtOnce) {
    write_plain_floats(values + first,
                       texts.subspan(first, std::min(kFloatsAtOnce, texts.size() - first)));
  }
  for (size_t i = 0; i < texts.size(); ++i) {
    char* out = texts[i].chars.data();
    if (texts[i].size == 0)
      texts[i].size = static_cast<uint8_t>(write_shortest(values[i], out) - out);
  }
}

template void write_floats(const float*, std::span<ShortText>);
template void write_floats(const double*, std::span<ShortText>);

char* write_half(Half value, char* out) {
  const auto exact = static_cast<double>(value);
  for (int decimals = 0; decimals < 5 && std::isfinite(exact); ++decimals) {
    const std::string_view text(out, fmt::format_to(out, "{:.{}e}", exact, decimals));
    const double rounded = parse_float<double>(text).value_or(exact);
    if (static_cast<Half>(rounded) == value) return write_shortest(rounded, out);
  }
  return write_shortest(exact, out);
}

}  // namespace zebra
