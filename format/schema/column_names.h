#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "format/language/lexer.h"
#include "zebra/schema.h"

namespace zebra {

// "unknown column 'x'", with the nearest name in `schema` if one is near.
std::string unknown_column_message(const Schema& schema, std::string_view name);

// "; did you mean 'x'?", or "" if none of the fields has a name that is near.
std::string nearest_field(std::span<const Field> fields, std::string_view name);

// Finds fields by name: by searching for the first few, and then in constant time.
// The fields must outlive it.
class FieldFinder {
 public:
  std::optional<size_t> find(std::span<const Field> fields, std::string_view name);

 private:
  size_t searches_ = 0;
  std::unordered_map<const Field*, std::unordered_map<std::string_view, size_t>> indexes_;
};

class ColumnNames {
 public:
  // `schema` must outlive this.
  explicit ColumnNames(const Schema& schema) : schema_(schema) {}

  // The position of the column that `name` names. Fails at that token if there is none.
  size_t resolve(const Lexer& lexer, const Token& name) const;

 private:
  const Schema& schema_;
  mutable FieldFinder finder_;
};

}  // namespace zebra
