#include "format/arrow/type_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "format/language/spelling.h"
#include "format/schema/check.h"

namespace zebra {
namespace {

struct Format {
  std::string_view text;  // A timestamp's is followed by its zone.
  TypeId id;
  TimeUnit unit = TimeUnit::Day;
};

// A type's plain layout comes before its others.
constexpr auto kFormats = std::to_array<Format>({
    {"n", TypeId::Null},
    {"b", TypeId::Bool},
    {"c", TypeId::Int8},
    {"s", TypeId::Int16},
    {"i", TypeId::Int32},
    {"l", TypeId::Int64},
    {"C", TypeId::UInt8},
    {"S", TypeId::UInt16},
    {"I", TypeId::UInt32},
    {"L", TypeId::UInt64},
    {"e", TypeId::Float16},
    {"f", TypeId::Float},
    {"g", TypeId::Double},
    {"u", TypeId::String},
    {"U", TypeId::String},
    {"vu", TypeId::String},
    {"z", TypeId::Bytes},
    {"Z", TypeId::Bytes},
    {"vz", TypeId::Bytes},
    {"tdD", TypeId::Date},
    {"tdm", TypeId::Date, TimeUnit::Milli},
    {"tts", TypeId::Time, TimeUnit::Second},
    {"ttm", TypeId::Time, TimeUnit::Milli},
    {"ttu", TypeId::Time, TimeUnit::Micro},
    {"ttn", TypeId::Time, TimeUnit::Nano},
    {"tss:", TypeId::Timestamp, TimeUnit::Second},
    {"tsm:", TypeId::Timestamp, TimeUnit::Milli},
    {"tsu:", TypeId::Timestamp, TimeUnit::Micro},
    {"tsn:", TypeId::Timestamp, TimeUnit::Nano},
    {"tDs", TypeId::Duration, TimeUnit::Second},
    {"tDm", TypeId::Duration, TimeUnit::Milli},
    {"tDu", TypeId::Duration, TimeUnit::Micro},
    {"tDn", TypeId::Duration, TimeUnit::Nano},
    {"+s", TypeId::Record},
    {"+l", TypeId::List},
    {"+L", TypeId::List},
    {"+vl", TypeId::List},
    {"+vL", TypeId::List},
    {"+m", TypeId::Map},
});

// By the start of the format.
constexpr auto kRefusedNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"+u", "union"},
    {"ti", "interval"},
});

// Takes `prefix` and an integer off the front of `text`, or leaves `text` as it is.
bool take_integer(std::string_view& text, std::string_view prefix, int& value) {
  if (!text.starts_with(prefix)) return false;
  const auto parsed =
      std::from_chars(text.data() + prefix.size(), text.data() + text.size(), value);
  if (parsed.ec != std::errc()) return false;
  text.remove_prefix(static_cast<size_t>(parsed.ptr - text.data()));
  return true;
}

// Decimals and fixed-size bytes, which may be invalid.
std::optional<Type> sized_type(std::string_view format) {
  Type type{.id = TypeId::FixedBytes};
  if (!take_integer(format, "w:", type.size)) {
    int bits = 128;
    if (!take_integer(format, "d:", type.precision) || !take_integer(format, ",", type.scale)) {
      return std::nullopt;
    }
    take_integer(format, ",", bits);
    type.id = TypeId::Decimal;
    type.size = bits / 8;
  }
  return format.empty() ? std::optional(type) : std::nullopt;
}

}  // namespace

std::string arrow_format(const Type& type) {
  if (type.id == TypeId::FixedBytes) return fmt::format("w:{}", type.size);
  if (type.id == TypeId::FixedList) return fmt::format("+w:{}", type.size);
  if (type.id == TypeId::Decimal) {
    const std::string bits = type.size == 16 ? "" : fmt::format(",{}", type.size * 8);
    return fmt::format("d:{},{}{}", type.precision, type.scale, bits);
  }
  const auto* format = std::ranges::find_if(
      kFormats, [&](const Format& each) { return each.id == type.id && each.unit == type.unit; });
  return std::string(format->text) + type.zone;
}

std::optional<Type> type_from_arrow_format(std::string_view format) {
  for (const auto& [text, id, unit] : kFormats) {
    if (id == TypeId::Timestamp ? format.starts_with(text) : format == text) {
      return Type{.id = id, .unit = unit, .zone = std::string(format.substr(text.size()))};
    }
  }
  if (int size = 0; take_integer(format, "+w:", size)) {
    return Type{.id = TypeId::FixedList, .size = size};
  }
  const std::optional<Type> type = sized_type(format);
  return type && is_valid(*type) ? type : std::nullopt;
}

std::string describe_arrow_format(std::string_view format) {
  for (const auto& [start, name] : kRefusedNames) {
    if (format.starts_with(start)) return std::string(name);
  }
  if (const std::optional<Type> type = sized_type(format); type && type->id == TypeId::Decimal) {
    return fmt::format("decimal{}({},{})", type->size * 8, type->precision, type->scale);
  }
  return quoted_for_message(format);
}

}  // namespace zebra
