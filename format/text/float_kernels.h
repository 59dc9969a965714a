#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "zebra/text.h"

// Floats to and from text, many at once.

namespace zebra {

constexpr size_t kFloatsAtOnce = 64;

// Reads up to `kFloatsAtOnce` of `texts`, and returns how many. A value is NaN unless its text is
// a quantity with a point, and perhaps a negative exponent, that the double gives back unchanged.
// A few of those are NaN too. It reads up to 48 bytes past each text.
size_t scan_doubles(std::span<const std::string_view> texts, double* values);

// The fewest digits that read back as each of up to `kFloatsAtOnce` values. The text is left empty
// for one that is not finite, or too large or small to have a point and no exponent.
void write_plain_floats(const float* values, std::span<ShortText> texts);
void write_plain_floats(const double* values, std::span<ShortText> texts);

}  // namespace zebra
