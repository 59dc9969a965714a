#include "format/schema/check.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "format/language/spelling.h"
#include "format/schema/nested.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

constexpr size_t kLongestZone = 255;

// Arrow passes names and zones as C strings of UTF-8.
bool has_zero_byte(std::string_view text) { return text.find('\0') != std::string_view::npos; }
bool is_utf8(std::string_view text) { return valid_utf8_prefix(text) == text.size(); }

bool is_valid_scalar(const Type& type) {
  const bool counts_time = type.unit >= TimeUnit::Second && type.unit <= TimeUnit::Nano;
  switch (type.id) {
    case TypeId::Decimal:
      return type.precision >= 1 && type.precision <= max_decimal_precision(type.size) &&
             type.scale >= 0 && type.scale <= type.precision && type.unit == TimeUnit::Day &&
             type.zone.empty() && type.children.empty() && !type.keys_sorted;
    case TypeId::Date:
      return type == Type{.id = type.id} || type == Type{.id = type.id, .unit = TimeUnit::Milli};
    case TypeId::Time:
    case TypeId::Duration:
      return counts_time && type == Type{.id = type.id, .unit = type.unit};
    case TypeId::Timestamp:
      return counts_time && type.zone.size() <= kLongestZone && !has_zero_byte(type.zone) &&
             is_utf8(type.zone) &&
             type == Type{.id = type.id, .unit = type.unit, .zone = type.zone};
    case TypeId::FixedBytes:
      return type.size >= 0 && type == Type{.id = type.id, .size = type.size};
    default:
      return type.id < TypeId::FixedBytes && type == Type{.id = type.id};
  }
}

// Of a nested type, without a look into its items or fields.
bool has_valid_parts(const Type& type) {
  if (type.id > TypeId::Map || type.unit != TimeUnit::Day || type.precision != 0 ||
      type.scale != 0 || !type.zone.empty() || (type.keys_sorted && type.id != TypeId::Map) ||
      (type.id == TypeId::FixedList ? type.size < 0 : type.size != 0)) {
    return false;
  }
  if (type.id == TypeId::Record) return true;
  if (type.children.size() != 1) return false;
  if (type.id != TypeId::Map) return true;
  const Field& entry = type.children[0];
  return !entry.nullable && entry.type.id == TypeId::Record && has_valid_parts(entry.type) &&
         entry.type.children.size() == 2 && !map_key(type).nullable;
}

// Where a type stands in its column.
struct Place {
  int depth = 0;
  int64_t fixed_items = 1;
};

std::string fault_of(const Type& type, Place place);

std::string fault_of(const Field& field, Place place) {
  if (!is_utf8(field.name)) return "has a name that is not UTF-8";
  return has_zero_byte(field.name) ? "has a zero byte in a name" : fault_of(field.type, place);
}

// What is wrong with `type`, to follow its column's name; nothing if it is valid.
std::string fault_of(const Type& type, Place place) {
  if (!type.is_nested()) {
    return is_valid_scalar(type)
               ? ""
               : "has a type whose unit, size, precision, scale or zone is invalid";
  }
  if (++place.depth > kMaxNesting) return "is " + too_deep();
  if (!has_valid_parts(type)) return "has a record, list or map whose parts are invalid";
  if (type.children.empty()) return "has a record without fields, which Zebra cannot store";
  if (type.id == TypeId::Map) {
    const Type& key = map_key(type).type;
    if (key.is_nested() || key.id == TypeId::Null) {
      return "has a map whose keys are records, lists, maps or nulls, which Zebra cannot store";
    }
    return fault_of(type.children[0], {place.depth - 1});  // Its entries are not a level.
  }
  if (type.id == TypeId::List) place.fixed_items = 1;
  place.fixed_items *= std::max(type.size, 1);
  if (place.fixed_items > kMaxFixedItems) {
    return fmt::format("has fixed-size lists of more than {} items", kMaxFixedItems);
  }
  std::unordered_set<std::string_view> names;
  for (const Field& child : type.children) {
    if (!names.insert(child.name).second) {
      return fmt::format("has a record with two fields named {}", quoted_for_message(child.name));
    }
    if (std::string fault = fault_of(child, place); !fault.empty()) return fault;
  }
  return "";
}

}  // namespace

std::string too_deep() { return fmt::format("nested more than {} levels deep", kMaxNesting); }

bool is_valid(const Type& type) { return fault_of(type, {}).empty(); }

void check_schema(const Schema& schema) {
  if (schema.fields.empty()) throw InvalidArgument("a schema needs at least one column");
  std::unordered_set<std::string_view> names;
  for (const Field& field : schema.fields) {
    const std::string fault =
        names.insert(field.name).second ? fault_of(field, {}) : "appears twice in the schema";
    if (!fault.empty()) {
      throw InvalidArgument(fmt::format("column {} {}", quoted_for_message(field.name), fault));
    }
  }
}

}  // namespace zebra
