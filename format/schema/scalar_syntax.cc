#include "format/schema/scalar_syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "format/language/spelling.h"
#include "format/schema/check.h"

namespace zebra {
namespace {

struct TypeName {
  std::string_view name;
  TypeId id;
  int size = 0;
};

// A type is printed under the first name that fits it.
constexpr auto kTypeNames = std::to_array<TypeName>({
    {"null", TypeId::Null},
    {"bool", TypeId::Bool},
    {"boolean", TypeId::Bool},
    {"int8", TypeId::Int8},
    {"int16", TypeId::Int16},
    {"int", TypeId::Int32},
    {"int32", TypeId::Int32},
    {"long", TypeId::Int64},
    {"int64", TypeId::Int64},
    {"uint8", TypeId::UInt8},
    {"uint16", TypeId::UInt16},
    {"uint32", TypeId::UInt32},
    {"uint64", TypeId::UInt64},
    {"float16", TypeId::Float16},
    {"float", TypeId::Float},
    {"float32", TypeId::Float},
    {"double", TypeId::Double},
    {"float64", TypeId::Double},
    {"decimal", TypeId::Decimal, 16},
    {"decimal32", TypeId::Decimal, 4},
    {"decimal64", TypeId::Decimal, 8},
    {"date", TypeId::Date},
    {"time", TypeId::Time},
    {"timestamp", TypeId::Timestamp},
    {"duration", TypeId::Duration},
    {"string", TypeId::String},
    {"bytes", TypeId::Bytes},
});

// By TimeUnit.
constexpr auto kUnitNames = std::to_array<std::string_view>({"day", "s", "ms", "us", "ns"});

const TypeName& find_type_name(const Lexer& lexer, const Token& word) {
  std::vector<std::string_view> names = {"record", "collection", "list", "map"};
  for (const TypeName& type : kTypeNames) {
    if (word.is(type.name)) return type;
    names.push_back(type.name);
  }
  lexer.fail(word, "unknown type " + quoted_for_message(word.text) + suggestion(word.text, names));
}

TimeUnit parse_unit(Lexer& lexer) {
  for (size_t unit = 1; unit < kUnitNames.size(); ++unit) {
    if (lexer.accept(kUnitNames[unit])) return static_cast<TimeUnit>(unit);
  }
  lexer.fail_expected("a unit (s, ms, us or ns)");
}

// Quoted or bare: UTC, America/New_York and +05:30 need no quotes.
std::string parse_zone(Lexer& lexer) {
  if (lexer.at_end() || lexer.peek().is(")")) lexer.fail_expected("a time zone");
  Token zone = lexer.next();
  while (lexer.peek().begin == zone.end && !lexer.at_end() && !lexer.peek().is(")") &&
         !lexer.peek().is(",")) {
    zone.end = lexer.peek().end;
    zone.text += lexer.next().text;
  }
  return zone.text;
}

// What stands between the parentheses after a type's name.
void parse_arguments(Lexer& lexer, Type& type) {
  if (type.id == TypeId::Decimal) {
    type.precision = lexer.expect_integer("a precision", 1, max_decimal_precision(type.size));
    if (lexer.accept(",")) type.scale = lexer.expect_integer("a scale", 0, type.precision);
  } else if (type.id == TypeId::Bytes) {
    type.id = TypeId::FixedBytes;
    type.size = lexer.expect_integer("a size", 0, std::numeric_limits<int>::max());
  } else if (type.id == TypeId::Date) {
    lexer.expect("ms");
    type.unit = TimeUnit::Milli;
  } else {
    type.unit = parse_unit(lexer);
    if (type.id == TypeId::Timestamp && lexer.accept(",")) type.zone = parse_zone(lexer);
  }
}

bool counts_time(TypeId id) {
  return id == TypeId::Time || id == TypeId::Timestamp || id == TypeId::Duration;
}

}  // namespace

Type parse_scalar_type(Lexer& lexer, const Token& word) {
  const TypeName& name = find_type_name(lexer, word);
  Type type{.id = name.id, .size = name.size};
  if (counts_time(type.id)) type.unit = TimeUnit::Micro;
  const bool may_have_arguments =
      counts_time(type.id) || type.id == TypeId::Date || type.id == TypeId::Bytes;
  if (type.id == TypeId::Decimal || (may_have_arguments && lexer.peek().is("("))) {
    if (!lexer.accept("(")) lexer.fail_expected("a precision and a scale, as in decimal(10,2)");
    parse_arguments(lexer, type);
    lexer.expect(")");
  }
  return type;
}

std::string scalar_type_to_string(const Type& type) {
  if (type.id == TypeId::FixedBytes) return fmt::format("bytes({})", type.size);
  const auto* found = std::ranges::find_if(kTypeNames, [&](const TypeName& each) {
    return each.id == type.id && (type.id != TypeId::Decimal || each.size == type.size);
  });
  const std::string_view name = found == kTypeNames.end() ? "unknown" : found->name;
  if (type.id == TypeId::Decimal) return fmt::format("{}({},{})", name, type.precision, type.scale);
  if (type.unit == TimeUnit::Day) return std::string(name);
  const std::string_view unit = kUnitNames.at(static_cast<size_t>(type.unit));
  if (type.zone.empty()) return fmt::format("{}({})", name, unit);
  return fmt::format("{}({},{})", name, unit,
                     is_word(type.zone) ? type.zone : enquote(type.zone, '"'));
}

}  // namespace zebra
