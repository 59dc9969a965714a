#pragma once

#include <string_view>

#include "format/schema/field_path.h"
#include "reader/where/operand.h"
#include "reader/where/where.h"

namespace zebra {

// Reads the operands that name stored values: `price`, `pos.x`, `tags['os']`, `seen[7].time`.
class ColumnOperands {
 public:
  explicit ColumnOperands(const WhereScope& scope) : scope_(scope), paths_(scope.schema) {}

  // `name` is the token just taken. `advice` ends the message for an unknown one.
  Operand parse(Lexer& lexer, const Token& name, std::string_view advice);

 private:
  // Each gives null for what the table lacks.
  const StoredNode* find_column(const std::string& name);
  const StoredNode* look_up(Lexer& lexer, const StoredNode* map, const Type& type,
                            Operand& operand);

  const WhereScope& scope_;
  PathParser paths_;
  FieldFinder finder_;
  StoredNode column_;  // The last that was named.
};

}  // namespace zebra
