#include "format/schema/check.h"

#include <fmt/core.h>

#include <unordered_set>

#include "format/language/spelling.h"
#include "zebra/error.h"

namespace zebra {
namespace {

// Arrow passes names and zones as C strings.
bool has_zero_byte(std::string_view text) { return text.find('\0') != std::string_view::npos; }

}  // namespace

bool is_valid(const Type& type) {
  const bool counts_time = type.unit >= TimeUnit::Second && type.unit <= TimeUnit::Nano;
  switch (type.id) {
    case TypeId::Decimal:
      return type.precision >= 1 && type.precision <= max_decimal_precision(type.size) &&
             type.scale >= 0 && type.scale <= type.precision && type.unit == TimeUnit::Day &&
             type.zone.empty();
    case TypeId::Date:
      return type == Type{.id = type.id} || type == Type{.id = type.id, .unit = TimeUnit::Milli};
    case TypeId::Time:
    case TypeId::Duration:
      return counts_time && type == Type{.id = type.id, .unit = type.unit};
    case TypeId::Timestamp:
      return counts_time && !has_zero_byte(type.zone) &&
             type == Type{.id = type.id, .unit = type.unit, .zone = type.zone};
    case TypeId::FixedBytes:
      return type.size >= 0 && type == Type{.id = type.id, .size = type.size};
    default:
      return type.id < TypeId::FixedBytes && type == Type{.id = type.id};
  }
}

void check_schema(const Schema& schema) {
  if (schema.fields.empty()) throw InvalidArgument("a schema needs at least one column");
  std::unordered_set<std::string_view> names;
  for (const Field& field : schema.fields) {
    const auto fail = [&](std::string_view problem) {
      throw InvalidArgument(fmt::format("column {} {}", quoted_for_message(field.name), problem));
    };
    if (!names.insert(field.name).second) fail("appears twice in the schema");
    if (has_zero_byte(field.name)) fail("has a zero byte in its name");
    if (!is_valid(field.type)) fail("has a type whose unit, size, precision or scale is invalid");
  }
}

}  // namespace zebra
