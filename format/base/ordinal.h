#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "zebra/batch.h"
#include "zebra/schema.h"

// Every value of a type other than String, Bytes and FixedBytes has an ordinal: an integer that
// keeps the order of the values and tells any two bit patterns apart. Encodings, statistics and
// conditions work on ordinals, so they are written once for all of those types.
//
// An integer, date, time or decimal is its own ordinal (a decimal unscaled), and a bool is 0 or 1.
// A float's ordinal is its bits as a signed integer, with all but the sign flipped if that is set.
// So they run: NaNs with the sign set, -inf, ..., -0 (-1), +0 (0), ..., +inf, the other NaNs.

namespace zebra {

// Turns a float's bits into its ordinal, and back.
template <typename Signed>
constexpr Signed flip_float_bits(Signed bits) {
  return bits < 0 ? static_cast<Signed>(bits ^ std::numeric_limits<Signed>::max()) : bits;
}

inline int64_t float_ordinal(double value) {
  return flip_float_bits(std::bit_cast<int64_t>(value));
}
inline int32_t float_ordinal(float value) { return flip_float_bits(std::bit_cast<int32_t>(value)); }

inline bool is_float(const Type& type) {
  return type.id == TypeId::Float16 || type.id == TypeId::Float || type.id == TypeId::Double;
}

inline bool is_unsigned(const Type& type) {
  return type.id >= TypeId::UInt8 && type.id <= TypeId::UInt64;
}

// Whether values compare as bytes and have no ordinal.
inline bool is_text(const Type& type) { return type.has_offsets() || type.id == TypeId::FixedBytes; }

// Requires a type with ordinals. For loops over many rows, see `load_ordinals`.
Int128 ordinal_at(const Type& type, const Column& column, size_t row);

}  // namespace zebra
