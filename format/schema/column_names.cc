#include "format/schema/column_names.h"

#include <algorithm>

#include "format/language/spelling.h"

namespace zebra {

std::string nearest_field(std::span<const Field> fields, std::string_view name) {
  std::vector<std::string_view> names;
  names.reserve(fields.size());
  for (const Field& field : fields) names.emplace_back(field.name);
  return suggestion(name, names);
}

std::string unknown_column_message(const Schema& schema, std::string_view name) {
  return "unknown column " + quoted_for_message(name) + nearest_field(schema.fields, name);
}

std::optional<size_t> FieldFinder::find(std::span<const Field> fields, std::string_view name) {
  constexpr size_t kMostSearches = 16;
  if (fields.size() <= kMostSearches || searches_++ < kMostSearches) {
    const auto found = std::ranges::find(fields, name, &Field::name);
    return found == fields.end() ? std::nullopt : std::optional<size_t>(found - fields.begin());
  }
  const auto [index, is_new] = indexes_.try_emplace(fields.data());
  for (size_t i = 0; is_new && i < fields.size(); ++i) index->second.emplace(fields[i].name, i);
  const auto found = index->second.find(name);
  return found == index->second.end() ? std::nullopt : std::optional(found->second);
}

size_t ColumnNames::resolve(const Lexer& lexer, const Token& name) const {
  const std::optional<size_t> position = finder_.find(schema_.fields, name.text);
  if (!position) lexer.fail(name, unknown_column_message(schema_, name.text));
  return *position;
}

}  // namespace zebra
