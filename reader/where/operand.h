#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "format/language/lexer.h"
#include "format/predicate/condition.h"
#include "zebra/schema.h"

namespace zebra {

// One side of a comparison.
struct Operand {
  enum class Kind : uint8_t {
    Column,
    Null,
    Bool,    // The text is 0 or 1.
    Number,  // Without an exponent, which SQL takes as exact.
    Double,
    Quoted,  // Takes the type of the column that it meets.
    Date,
    Time,
    Timestamp,
    Blob,
  };

  Kind kind;
  Token token;  // Its text is the column's name or the literal's value, with any sign.

  // The rest is for a column.
  size_t column = 0;  // Its values or, if it is nested, its presence.
  const Type* type = nullptr;
  bool is_absent = false;        // The table lacks it, so it is null.
  bool is_never_null = false;    // It is nested, and has no presence.
  std::vector<AnyItem> entries;  // The map entries that lead to it, outermost first.

  // Turns a test of `column` that no null passes into a condition on rows.
  Condition on_rows(Condition test) const;

  bool is_column() const { return kind == Kind::Column; }
  bool is_number() const {
    return kind == Kind::Bool || kind == Kind::Number || kind == Kind::Double;
  }
  bool is_always_null() const {
    return is_column() ? type->id == TypeId::Null : kind == Kind::Null;
  }

  // Whether it can be a condition by itself.
  bool is_truth_value() const {
    return is_always_null() || (is_column() ? type->id == TypeId::Bool : kind == Kind::Bool);
  }

  // For a message.
  std::string describe() const;
};

Operand truth_literal(bool truth, Token at);

// A quoted text or a number, perhaps with a cast.
Operand parse_literal(Lexer& lexer);

class ColumnOperands;

// `advice` ends the message for an unknown name.
Operand parse_operand(Lexer& lexer, ColumnOperands& columns, std::string_view advice);

}  // namespace zebra
