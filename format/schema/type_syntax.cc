#include "format/schema/type_syntax.h"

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

constexpr auto kNestedNames =
    std::to_array<std::string_view>({"record", "map", "collection", "list"});

// Those of the original language. The newer type names were legal column names in it, and remain
// so.
constexpr auto kReserved =
    std::to_array<std::string_view>({"int", "long", "float", "double", "bool", "boolean", "string",
                                     "bytes", "record", "map", "collection", "source_table"});

// By TimeUnit.
constexpr auto kUnitNames = std::to_array<std::string_view>({"day", "s", "ms", "us", "ns"});

const TypeName& parse_type_name(Lexer& lexer) {
  const Token word = lexer.peek();
  if (word.kind != TokenKind::Word) lexer.fail_expected("a type");
  lexer.next();
  std::vector<std::string_view> names;
  for (const TypeName& type : kTypeNames) {
    if (word.is(type.name)) return type;
    names.push_back(type.name);
  }
  for (const std::string_view nested : kNestedNames) {
    if (word.is(nested))
      lexer.fail(word, fmt::format("the nested type {} is not supported", nested));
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

Type parse_type(Lexer& lexer) {
  const TypeName& name = parse_type_name(lexer);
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

bool is_reserved(std::string_view word) {
  return std::ranges::any_of(
      kReserved, [&](std::string_view reserved) { return equal_ignoring_case(word, reserved); });
}

std::string Type::to_string() const {
  if (id == TypeId::FixedBytes) return fmt::format("bytes({})", size);
  const auto* found = std::ranges::find_if(kTypeNames, [&](const TypeName& type) {
    return type.id == id && (id != TypeId::Decimal || type.size == size);
  });
  const std::string_view name = found == kTypeNames.end() ? "unknown" : found->name;
  if (id == TypeId::Decimal) return fmt::format("{}({},{})", name, precision, scale);
  if (unit == TimeUnit::Day) return std::string(name);
  const std::string_view unit_name = kUnitNames.at(static_cast<size_t>(unit));
  if (zone.empty()) return fmt::format("{}({})", name, unit_name);
  return fmt::format("{}({},{})", name, unit_name, is_word(zone) ? zone : enquote(zone, '"'));
}

}  // namespace zebra
