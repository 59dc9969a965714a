#include "format/base/numbers.h"

#include <fmt/format.h>

#include <cmath>

#include "zebra/text.h"

namespace zebra {
namespace {

constexpr int kMaxDigits = 38;

bool is_exact_number(const Value& value) {
  return value.kind() == Value::Kind::Integer || value.kind() == Value::Kind::Decimal;
}

}  // namespace

Int128 power_of_ten(int exponent) {
  Int128 power = 1;
  while (exponent-- > 0) power *= 10;
  return power;
}

std::optional<Int128> rescaled(const Value& number, int scale) {
  if (!is_exact_number(number)) return std::nullopt;
  const Decimal decimal = number.decimal();
  const int64_t shift = int64_t{scale} - decimal.scale;
  if (decimal.unscaled == 0) return 0;
  if (std::abs(shift) > kMaxDigits) return std::nullopt;
  const Int128 factor = power_of_ten(static_cast<int>(std::abs(shift)));
  Int128 result = 0;
  if (shift >= 0 && !__builtin_mul_overflow(decimal.unscaled, factor, &result)) return result;
  if (shift < 0 && decimal.unscaled % factor == 0) return decimal.unscaled / factor;
  return std::nullopt;
}

std::optional<NearestReal> nearest_real(const Value& number) {
  if (number.kind() == Value::Kind::Real) return NearestReal{number.real(), true};
  if (!is_exact_number(number)) return std::nullopt;
  const int scale = std::max(0, number.decimal().scale);
  const std::optional<Int128> units = rescaled(number, scale);
  if (!units || scale > kMaxDigits) return std::nullopt;

  // Dividing by 10^scale is dividing by 5^scale, which must leave no rest, and by a power of two.
  const Int128 fives = power_of_ten(scale) >> scale;
  const Int128 whole = *units / fives;
  const auto real = static_cast<double>(whole);
  if (*units % fives == 0 && real < 0x1p127 && static_cast<Int128>(real) == whole) {
    return NearestReal{std::ldexp(real, -scale), true};
  }
  const auto divisor = static_cast<long double>(power_of_ten(scale));
  return NearestReal{static_cast<double>(static_cast<long double>(*units) / divisor), false};
}

std::string describe(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::Null:
      return "null";
    case Value::Kind::Bool:
      return fmt::format("the bool {}", value.boolean());
    case Value::Kind::Integer:
      return fmt::format("the integer {}", value.integer());
    case Value::Kind::Real:
      return fmt::format("the real number {}", value.real());
    case Value::Kind::Decimal:
      return fmt::format("the decimal {}e{}", value.integer(), -int64_t{value.decimal().scale});
    case Value::Kind::Record:
      return fmt::format("a record of {} fields", value.items().size());
    case Value::Kind::List:
      return fmt::format("a list of {} items", value.items().size());
    case Value::Kind::Map:
      return "a map";
    case Value::Kind::Text:
      break;
  }
  return "the text " + quoted_for_message(value.text());
}

}  // namespace zebra
