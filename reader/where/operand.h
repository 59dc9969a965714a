#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "format/language/lexer.h"
#include "format/schema/column_names.h"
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
  size_t column = 0;
  const Type* type = nullptr;  // Of a column.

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

// `advice` ends the message for an unknown name.
Operand parse_operand(Lexer& lexer, const Schema& schema, const ColumnNames& names,
                      std::string_view advice);

}  // namespace zebra
