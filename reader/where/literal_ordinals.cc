#include "reader/where/literal_ordinals.h"

#include <cmath>
#include <limits>

#include "format/base/ordinal.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

using Kind = Operand::Kind;

constexpr Int128 kDecimalLimit = Int128{10'000'000'000'000'000'000U} * 10'000'000'000'000'000'000U;
constexpr int kHalfInfinity = 0x7C00;

Int128 infinity_ordinal(const Type& type) {
  if (type.id == TypeId::Float16) return kHalfInfinity;
  if (type.id == TypeId::Float) return float_ordinal(std::numeric_limits<float>::infinity());
  return float_ordinal(std::numeric_limits<double>::infinity());
}

double half_magnitude(int bits) {
  if (bits == kHalfInfinity) return std::numeric_limits<double>::infinity();
  const int exponent = bits >> 10;
  return exponent == 0 ? std::ldexp(bits, -24) : std::ldexp(1024 + (bits & 1023), exponent - 25);
}

// The value as SQL casts it to a double. Requires that it is no NaN.
double as_double(const Type& type, Int128 ordinal) {
  switch (type.id) {
    case TypeId::Float16:
      return ordinal < 0 ? -half_magnitude(static_cast<int>(~ordinal))
                         : half_magnitude(static_cast<int>(ordinal));
    case TypeId::Float:
      return std::bit_cast<float>(flip_float_bits(static_cast<int32_t>(ordinal)));
    case TypeId::Double:
      return std::bit_cast<double>(flip_float_bits(static_cast<int64_t>(ordinal)));
    default:
      return static_cast<double>(ordinal) / std::pow(10.0, type.scale);
  }
}

// The first ordinal of `range` for which `holds`, or the one after its end.
template <typename Predicate>
Int128 first_ordinal(OrdinalRange range, const Predicate& holds) {
  while (range.low <= range.high) {
    const auto half = (static_cast<UInt128>(range.high) - static_cast<UInt128>(range.low)) / 2;
    const Int128 middle = range.low + static_cast<Int128>(half);
    if (holds(middle)) {
      range.high = middle - 1;
    } else {
      range.low = middle + 1;
    }
  }
  return range.low;
}

// Several ordinals can equal one double: both zeros, and integers beyond 2^53.
OrdinalRange ordinals_equal_to_double(const Type& type, double value) {
  const OrdinalRange all = ordered_ordinals(type);
  const OrdinalRange numbers{all.low, is_float(type) ? infinity_ordinal(type) : all.high};
  if (std::isnan(value)) return {numbers.high + 1, all.high};
  return {first_ordinal(numbers, [&](Int128 at) { return as_double(type, at) >= value; }),
          first_ordinal(numbers, [&](Int128 at) { return as_double(type, at) > value; }) - 1};
}

// SQL rounds an exact or quoted literal to the type of a float column, and not a double literal.
double double_to_compare(const Type& type, const Operand& literal) {
  const auto value = parse_value({.id = TypeId::Double}, literal.token.text).value<double>(0);
  if (literal.kind == Kind::Double) return value;
  const bool in_range = std::abs(value) <= as_double(type, infinity_ordinal(type) - 1);
  if (!in_range) return value;
  return as_double(type, ordinal_at(type, parse_value(type, literal.token.text), 0));
}

}  // namespace

OrdinalRange ordered_ordinals(const Type& type) {
  if (type.id == TypeId::Bool) return {0, 1};
  if (type.width() == sizeof(Int128)) return {-kDecimalLimit, kDecimalLimit};
  const Int128 count = Int128{1} << (8 * type.width());
  if (is_unsigned(type)) return {0, count - 1};
  return {is_float(type) ? ~infinity_ordinal(type) : -count / 2, count / 2 - 1};
}

OrdinalRange ordinals_equal_to(const Type& type, const Operand& literal) {
  const std::string& text = literal.token.text;
  if (is_float(type) || literal.kind == Kind::Double) {
    return ordinals_equal_to_double(type, double_to_compare(type, literal));
  }
  if (type.id == TypeId::Bool && literal.kind == Kind::Quoted) {
    const Int128 truth = ordinal_at(type, parse_value(type, text), 0);
    return {truth, truth};
  }
  const Floor floor = parse_floor(type.id == TypeId::Bool ? Type{.id = TypeId::Int8} : type, text);
  if (!floor.exact && literal.kind == Kind::Quoted) {
    // Engines round it to the column's type first, which few who write it expect.
    throw InvalidArgument(quoted_for_message(text) +
                          " is finer than the column; to compare it exactly, write a number "
                          "without quotes, or a time after TIMESTAMP or TIME");
  }
  return {floor.exact ? floor.value : floor.value + 1, floor.value};
}

}  // namespace zebra
