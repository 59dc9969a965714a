#include "reader/where/operand.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "reader/where/columns.h"
#include "reader/where/combine.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

using Kind = Operand::Kind;

struct LiteralType {
  std::string_view name;
  Kind kind;
  std::optional<TypeId> held_by;  // The value is checked against this type, and rounded to it.
};

constexpr auto kLiteralTypes = std::to_array<LiteralType>({
    {"DATE", Kind::Date, TypeId::Date},
    {"TIME", Kind::Time},
    {"TIMESTAMP", Kind::Timestamp},
    {"TIMESTAMPTZ", Kind::Timestamp},
    {"DOUBLE", Kind::Double},
    {"FLOAT", Kind::Double, TypeId::Float},
    {"BLOB", Kind::Blob},
});

// Gives `value` the SQL type that `name` names.
Operand cast(const Lexer& lexer, Token value, const Token& name) {
  for (const LiteralType& type : kLiteralTypes) {
    if (!name.is(type.name)) continue;
    try {
      const Column held = type.held_by ? parse_value({.id = *type.held_by}, value.text) : Column{};
      if (type.held_by == TypeId::Float)
        value.text = fmt::format("{}", double{held.value<float>(0)});
    } catch (const InvalidArgument& error) {
      lexer.fail(value, error.what());
    }
    return {type.kind, std::move(value)};
  }
  lexer.fail(name, "expected DATE, TIME, TIMESTAMP, TIMESTAMPTZ, DOUBLE, FLOAT or BLOB");
}

// A quoted text, or a number with its sign.
Operand parse_plain_literal(Lexer& lexer) {
  if (lexer.peek().kind == TokenKind::String) return {Kind::Quoted, lexer.next()};
  const size_t begin = lexer.peek().begin;
  const bool negative = lexer.accept("-");
  const bool has_sign = negative || lexer.accept("+");
  if (lexer.peek().kind != TokenKind::Number) {
    lexer.fail_expected(has_sign ? "a number" : "a column or a value");
  }
  Token number = lexer.next();
  number.begin = begin;
  if (negative) number.text.insert(0, "-");
  const bool has_exponent = number.text.find_first_of("eE") != std::string::npos;
  return {has_exponent ? Kind::Double : Kind::Number, std::move(number)};
}

}  // namespace

std::string Operand::describe() const {
  const std::string text = quoted_for_message(token.text);
  if (is_column()) return fmt::format("the {} column {}", printable(type->to_string()), text);
  if (kind == Kind::Bool) return "a truth value";
  return (is_number() ? "the number " : "the value ") + text;
}

Operand truth_literal(bool truth, Token at) {
  at.text = truth ? "1" : "0";
  return {Kind::Bool, std::move(at)};
}

Condition Operand::on_rows(Condition test) const {
  if (is_absent) return constant(false);
  for (size_t i = entries.size(); i-- != 0;) {
    AnyItem entry = entries[i];
    entry.terms.push_back(std::move(test));
    test = {std::move(entry)};
  }
  return test;
}

Operand parse_literal(Lexer& lexer) {
  Operand literal = parse_plain_literal(lexer);
  return lexer.accept("::") ? cast(lexer, literal.token, lexer.next()) : literal;
}

Operand parse_operand(Lexer& lexer, ColumnOperands& columns, std::string_view advice) {
  if (!lexer.peek().is_name()) return parse_literal(lexer);
  const Token word = lexer.next();
  if (word.is("NULL")) return {Kind::Null, word};
  if (word.is("TRUE") || word.is("FALSE")) return truth_literal(word.is("TRUE"), word);
  if (word.is("CAST") && lexer.accept("(")) {
    const Token value = parse_plain_literal(lexer).token;
    lexer.expect("AS");
    Operand literal = cast(lexer, value, lexer.next());
    lexer.expect(")");
    return literal;
  }
  if (lexer.peek().is("(")) lexer.fail(word, "a condition cannot call functions");
  if (lexer.peek().kind == TokenKind::String &&
      std::ranges::any_of(kLiteralTypes, [&](const auto& type) { return word.is(type.name); })) {
    return cast(lexer, lexer.next(), word);
  }
  return columns.parse(lexer, word, advice);
}

}  // namespace zebra
