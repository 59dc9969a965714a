#include "format/text/scalar_parse.h"

#include <fmt/core.h>

#include <utility>

#include "format/json/parse_json.h"
#include "format/language/spelling.h"
#include "format/text/numeral.h"
#include "format/text/temporal.h"
#include "zebra/error.h"

namespace zebra {
namespace {

bool is_integer(TypeId id) { return id >= TypeId::Int8 && id <= TypeId::UInt64; }
bool is_float(TypeId id) { return id >= TypeId::Float16 && id <= TypeId::Double; }
bool is_temporal(TypeId id) { return id >= TypeId::Date && id <= TypeId::Duration; }

std::optional<Floor> scan_floor(const Type& type, std::string_view text) {
  if (is_temporal(type.id)) return temporal_floor(type, text);
  if (!is_integer(type.id) && type.id != TypeId::Decimal) return std::nullopt;
  const std::optional<Numeral> numeral = Numeral::scan(text);
  return numeral ? std::optional(numeral->floor(type.scale)) : std::nullopt;
}

bool in_range(const Type& type, Int128 value) {
  if (type.id == TypeId::Decimal) {
    return value > -power_of_ten(type.precision) && value < power_of_ten(type.precision);
  }
  const Int128 values = Int128{1} << (8 * type.width());
  const Int128 lowest = type.id >= TypeId::UInt8 && type.id <= TypeId::UInt64 ? 0 : -values / 2;
  return value >= lowest && value < lowest + values;
}

std::optional<Int128> stored(const Type& type, const std::optional<Floor>& floor) {
  if (!floor || !floor->exact || !in_range(type, floor->value)) return std::nullopt;
  return floor->value;
}

std::string advice(const Type& type, std::string_view text) {
  const std::optional<Moment> moment = Moment::scan(text);
  const bool dated = moment && moment->days;
  switch (type.id) {
    case TypeId::Bool:
      return "; write true or false";
    case TypeId::Date:
      return "; write it like 2024-02-29";
    case TypeId::Time:
      return "; write it like 13:05:00";
    case TypeId::Duration:
      return "; write it like PT1H30M";
    case TypeId::String:
      return "; it is not UTF-8";
    case TypeId::FixedBytes:
      return "; it has another length";
    case TypeId::Timestamp:
      if (!dated) return "; write it like 2024-02-29 13:05:00";
      return type.zone.empty() ? "; it has an offset, and the type has no zone"
                               : "; give its offset, such as Z or +01:00";
    default:
      return "";
  }
}

[[noreturn]] void refuse(const Type& type, std::string_view text) {
  const std::string shown = quoted_for_message(text);
  const std::string name = printable(type.to_string());
  const std::optional<Floor> floor = scan_floor(type, text);
  if (floor && in_range(type, floor->value)) {
    throw InvalidArgument(fmt::format("{} would be rounded by the type {}", shown, name));
  }
  if (floor || (is_float(type.id) && Numeral::scan(text))) {
    throw InvalidArgument(fmt::format("{} is out of range for {}", shown, name));
  }
  throw InvalidArgument(fmt::format("{} is not a valid {}{}", shown, name, advice(type, text)));
}

}  // namespace

std::optional<bool> scan_bool_word(std::string_view text) {
  if (equal_ignoring_case(text, "true")) return true;
  if (equal_ignoring_case(text, "false")) return false;
  return std::nullopt;
}

std::optional<Int128> any_count(const Type& type, std::string_view text) {
  return stored(type, scan_floor(type, text));
}

std::optional<Int128> guessed_count(const Type& type, std::string_view text) {
  if (!is_temporal(type.id)) {
    const std::optional<Numeral> numeral = Numeral::scan(text);
    const bool fits = numeral && numeral->is_quantity() && !numeral->exponent &&
                      std::ssize(numeral->fraction) <= type.scale &&
                      (text != "-0" || type.id == TypeId::Decimal);
    return fits ? stored(type, numeral->floor(type.scale)) : std::nullopt;
  }
  const std::optional<Moment> moment = Moment::scan(text);
  const bool fits = moment && moment->is_guessable() &&
                    moment->days.has_value() == (type.id != TypeId::Time) &&
                    (!moment->seconds || type.id != TypeId::Date) &&
                    moment->offset.has_value() != type.zone.empty() &&
                    moment->decimals.size() <= decimals_of(type.unit);
  return fits ? stored(type, moment->floor(type.unit)) : std::nullopt;
}

Floor parse_floor(const Type& type, std::string_view text) {
  const std::optional<Floor> floor = scan_floor(type, text);
  if (!floor) refuse(type, text);
  return *floor;
}

Column parse_value(const Type& type, std::string_view text) {
  if (type.is_nested()) return parse_nested(type, text);
  if (type.id == TypeId::String && valid_utf8_prefix(text) != text.size()) refuse(type, text);
  Buffer padded;
  padded.append(text.data(), text.size());
  const std::string_view copy(padded.as<char>(), text.size());
  ColumnParser parser(type, ColumnParser::Accept::Any);
  if (parser.append({&copy, 1}) == 0) refuse(type, text);
  return std::move(parser).finish();
}

}  // namespace zebra
