#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>

#include "format/language/lexer.h"
#include "zebra/schema.h"

namespace zebra {

// "unknown column 'x'", with the nearest name in `schema` if one is near.
std::string unknown_column_message(const Schema& schema, std::string_view name);

// Finds columns by name in constant time, for texts that name many of a wide schema's.
class ColumnNames {
 public:
  // `schema` must outlive this.
  explicit ColumnNames(const Schema& schema);

  // The position of the column that `name` names. Fails at that token if there is none, with
  // `advice` at the end of the message.
  size_t resolve(const Lexer& lexer, const Token& name, std::string_view advice = "") const;

 private:
  const Schema& schema_;
  std::unordered_map<std::string_view, size_t> positions_;
};

}  // namespace zebra
