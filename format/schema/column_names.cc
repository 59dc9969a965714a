#include "format/schema/column_names.h"

#include "format/language/spelling.h"

namespace zebra {

std::string unknown_column_message(const Schema& schema, std::string_view name) {
  std::vector<std::string_view> names;
  names.reserve(schema.fields.size());
  for (const Field& field : schema.fields) names.emplace_back(field.name);
  return "unknown column " + quoted_for_message(name) + suggestion(name, names);
}

ColumnNames::ColumnNames(const Schema& schema) : schema_(schema) {
  for (size_t i = 0; i < schema.fields.size(); ++i) positions_.emplace(schema.fields[i].name, i);
}

size_t ColumnNames::resolve(const Lexer& lexer, const Token& name, std::string_view advice) const {
  const auto found = positions_.find(name.text);
  if (found == positions_.end())
    lexer.fail(name, unknown_column_message(schema_, name.text).append(advice));
  return found->second;
}

}  // namespace zebra
