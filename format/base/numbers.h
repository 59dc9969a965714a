#pragma once

#include <optional>

#include "zebra/value.h"

namespace zebra {

// Requires 0 <= exponent <= 38.
Int128 power_of_ten(int exponent);

// An integer or a decimal in units of 10^-scale, if that is a whole number that Int128 holds.
std::optional<Int128> rescaled(const Value& number, int scale);

// A number as the nearest double, and whether that is the number itself.
struct NearestReal {
  double value;
  bool exact;
};
std::optional<NearestReal> nearest_real(const Value& number);

// A value as messages show it.
std::string describe(const Value& value);

}  // namespace zebra
