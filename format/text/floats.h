#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "format/text/numeral.h"

namespace zebra {

using Half = _Float16;

// The nearest Half, float or double. Nothing if the text is malformed, or finite and too large.
template <typename T>
std::optional<T> parse_float(std::string_view text);

// Both operands are exact, so the one division rounds correctly.
inline double to_double(const ShortNumeral& numeral) {
  const double size = static_cast<double>(static_cast<int64_t>(numeral.digits)) /
                      static_cast<double>(static_cast<int64_t>(kPowersOfTen[numeral.scale]));
  return std::bit_cast<double>(std::bit_cast<uint64_t>(size) | uint64_t{numeral.negative} << 63);
}

// The double for `text`, whose parts are `numeral`, if writing it gives the same number again.
std::optional<double> unchanged_double(std::string_view text, const Numeral& numeral);

// Whether `text` is one of the usual ways to write NaN or an infinity. "Nan" is a name.
bool names_non_finite(std::string_view text);

// The fewest digits that read back as `value`. It needs 40 bytes.
char* write_half(Half value, char* out);

// The same for as many floats or doubles as there are `texts`.
template <typename T>
void write_floats(const T* values, std::span<ShortText> texts);

}  // namespace zebra
