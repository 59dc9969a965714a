#pragma once

#include <cstddef>
#include <cstdint>

#include "format/base/ordinal.h"

namespace zebra {

// The *rank* of a value is its ordinal, less half the range for an unsigned type. So it is always
// a signed integer as wide as the value, and one loop serves integers of both signs and floats.
struct Ranking {
  explicit Ranking(const Type& type) : width(type.width()) {
    if (is_float(type)) flip = static_cast<int64_t>((uint64_t{1} << (8 * width - 1)) - 1);
    if (is_unsigned(type)) bias = static_cast<int64_t>(~uint64_t{0} << (8 * width - 1));
  }

  // Turns a value's bits into its rank, and back.
  template <typename Signed>
  Signed convert(Signed bits) const {
    const auto negative = static_cast<Signed>(bits >> (8 * sizeof bits - 1));
    return static_cast<Signed>(bits ^ (negative & static_cast<Signed>(flip)) ^
                               static_cast<Signed>(bias));
  }

  Int128 ordinal(int64_t rank) const { return Int128{rank} - bias; }

  size_t width;
  int64_t flip = 0;
  int64_t bias = 0;
};

}  // namespace zebra
