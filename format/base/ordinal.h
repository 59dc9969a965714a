#pragma once

#include <bit>
#include <cstdint>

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
  constexpr auto kAllButSign = static_cast<Signed>(~(UInt128{1} << (8 * sizeof bits - 1)));
  return bits < Signed{} ? static_cast<Signed>(bits ^ kAllButSign) : bits;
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
inline bool is_text(const Type& type) {
  return type.has_text_offsets() || type.id == TypeId::FixedBytes;
}

// Calls `function` with a zero of the integer type that holds one value, or a float's bits.
// Requires a type with ordinals other than Bool.
template <typename Function>
decltype(auto) with_value_type(const Type& type, Function&& function) {
  const bool no_sign = is_unsigned(type);
  switch (type.width()) {
    case 1:
      return no_sign ? function(uint8_t{}) : function(int8_t{});
    case 2:
      return no_sign ? function(uint16_t{}) : function(int16_t{});
    case 4:
      return no_sign ? function(uint32_t{}) : function(int32_t{});
    case 8:
      return no_sign ? function(uint64_t{}) : function(int64_t{});
    default:
      return function(Int128{});
  }
}

// Requires a type with ordinals.
Int128 ordinal_at(const Type& type, const Column& column, size_t row);

}  // namespace zebra
