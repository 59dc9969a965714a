#include "reader/where/compare.h"

#include <fmt/core.h>

#include <algorithm>

#include "format/base/ordinal.h"
#include "reader/where/combine.h"
#include "reader/where/literal_ordinals.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

using Kind = Operand::Kind;

bool takes_literal(const Type& type, const Operand& literal) {
  if (literal.kind == Kind::Quoted) return true;
  switch (type.id) {
    case TypeId::String:
      return false;
    case TypeId::Bytes:
    case TypeId::FixedBytes:
      return literal.kind == Kind::Blob;
    case TypeId::Date:
    case TypeId::Timestamp:
      return literal.kind == Kind::Date || literal.kind == Kind::Timestamp;
    case TypeId::Time:
      return literal.kind == Kind::Time;
    default:
      return literal.is_number();
  }
}

bool is_numeric(const Type& type) { return type.id >= TypeId::Int8 && type.id <= TypeId::Decimal; }

// Whether two columns compare as bytes, as doubles or as ordinals.
bool share_an_order(const Type& a, const Type& b) {
  if (is_text(a)) return is_text(b);
  if (is_numeric(a) && is_numeric(b)) return is_float(a) || is_float(b) || a.scale == b.scale;
  return a.id == b.id && a.unit == b.unit;
}

Condition compare_ordinals(const Operand& column, Relation relation, const Operand& literal) {
  const Type& type = *column.type;
  const OrdinalRange all = ordered_ordinals(type);
  const OrdinalRange equal = ordinals_equal_to(type, literal);
  std::vector<OrdinalRange> ranges;
  const auto add = [&](bool accepted, Int128 low, Int128 high) {
    const OrdinalRange range{std::max(low, all.low), std::min(high, all.high)};
    if (accepted && range.low <= range.high) ranges.push_back(range);
  };
  add(relation.less, all.low, equal.low - 1);
  add(relation.equal, equal.low, equal.high);
  add(relation.greater, equal.high + 1, all.high);
  if (is_float(type) && !ranges.empty() && ranges.back().high == all.high) {
    ranges.push_back({-all.high - 1, all.low - 1});  // The NaNs whose sign is set.
  }
  return in_ranges(column.column, std::move(ranges));
}

Condition compare_with_literal(const Operand& column, Relation relation, const Operand& literal) {
  if (!is_text(*column.type)) return compare_ordinals(column, relation, literal);
  std::string value = literal.token.text;
  if (column.type->id != TypeId::String) value = parse_value({.id = TypeId::Bytes}, value).text(0);
  return compare_text(column.column, relation, {value, value + '\0'});
}

template <typename T>
Condition compare_values(const T& left, Relation relation, const T& right) {
  return constant(left < right ? relation.less : right < left ? relation.greater : relation.equal);
}

// Generated conditions often start with `1 = 1`.
std::optional<Condition> compare_literals(const Operand& left, Relation relation,
                                          const Operand& right) {
  if (left.kind == Kind::Quoted && right.kind == Kind::Quoted) {
    return compare_values(left.token.text, relation, right.token.text);
  }
  if (left.kind != right.kind || (left.kind != Kind::Number && left.kind != Kind::Bool)) {
    return std::nullopt;
  }
  const auto value = [](const Operand& number) {
    return parse_value(Type::decimal(38, 18), number.token.text).value<Int128>(0);
  };
  return compare_values(value(left), relation, value(right));
}

// Nothing if the two cannot be compared. Requires that a lone column is on the left.
std::optional<Condition> try_compare(const Operand& left, Relation relation, const Operand& right) {
  if (left.is_always_null() || right.is_always_null()) return constant(false);
  if (!left.is_column()) return compare_literals(left, relation, right);
  if (left.type->is_nested()) return std::nullopt;
  if (!right.is_column()) {
    if (!takes_literal(*left.type, right)) return std::nullopt;
    return compare_with_literal(left, relation, right);
  }
  if (!share_an_order(*left.type, *right.type)) return std::nullopt;
  return Condition{
      ColumnComparison{left.column, right.column, relation.less, relation.equal, relation.greater}};
}

}  // namespace

Condition compare(const Lexer& lexer, const Operand& left, Relation relation,
                  const Operand& right) {
  const bool swap = right.is_column() && !left.is_column();
  if (swap) std::swap(relation.less, relation.greater);
  const Operand& first = swap ? right : left;
  const Operand& second = swap ? left : right;
  std::optional<Condition> condition;
  try {
    condition = try_compare(first, relation, second);
  } catch (const InvalidArgument& error) {
    lexer.fail(second.token, fmt::format("for {}, {}", first.describe(), error.what()));
  }
  if (condition) return std::move(*condition);
  const bool lacks_quotes = first.is_column() && !first.type->is_nested() && second.is_number();
  lexer.fail(second.token,
             fmt::format("cannot compare {} with {}{}", first.describe(), second.describe(),
                         lacks_quotes ? "; put the value in single quotes" : ""));
}

Condition compare_text(size_t column, Relation relation, const TextRange& equal) {
  std::vector<TextRange> ranges;
  if (relation.less) ranges.push_back({"", equal.low});
  if (relation.equal) ranges.push_back(equal);
  if (relation.greater && equal.high) ranges.push_back({*equal.high, std::nullopt});
  return in_ranges(column, std::move(ranges));
}

}  // namespace zebra
