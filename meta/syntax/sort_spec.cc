#include "meta/syntax/sort_spec.h"

#include <fmt/format.h>

#include "format/key/comparators.h"
#include "format/language/lexer.h"
#include "format/language/spelling.h"
#include "format/schema/column_names.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

void check_version_column(const Field& field, bool is_sort_column) {
  const std::string name = quoted_for_message(field.name);
  if (!is_version_type(field.type)) {
    throw InvalidArgument(fmt::format("the version column {} is {}, not long or timestamp", name,
                                      field.type.to_string()));
  }
  if (is_sort_column) {
    throw InvalidArgument(fmt::format("the version column {} cannot be a sort column too", name));
  }
}

}  // namespace

std::optional<SortInfo> parse_sort(std::string_view columns, const std::string& comparator,
                                   const std::string& version_column, const Schema& schema) {
  SortInfo sort{.version_column = version_column};
  if (!comparator.empty()) sort.comparator = comparator;
  Lexer lexer("sort order", columns);
  if (lexer.at_end()) {
    if (!version_column.empty()) throw InvalidArgument("a version column needs sort columns");
    if (sort != SortInfo()) throw InvalidArgument("a comparator needs sort columns");
    return std::nullopt;
  }
  require_comparator(sort.comparator);

  const ColumnNames names(schema);
  std::vector<bool> listed(schema.fields.size());
  do {
    const Token name = lexer.expect_name("a column name");
    const size_t column = names.resolve(lexer, name);
    if (listed[column]) lexer.fail(name, quoted_for_message(name.text) + " is listed twice");
    if (const Type& type = schema.fields[column].type; type.is_nested()) {
      lexer.fail(name, fmt::format("{} is {}; only scalars can be sorted by",
                                   quoted_for_message(name.text), type.to_string()));
    }
    listed[column] = true;
    const bool descending = !lexer.accept("asc") && lexer.accept("desc");
    sort.columns.push_back({name.text, descending});
  } while (lexer.accept(","));
  lexer.expect_end("',', ASC or DESC");

  if (!version_column.empty()) {
    const size_t column = schema.index_of(version_column);
    check_version_column(schema.fields[column], listed[column]);
  }
  return sort;
}

std::string SortInfo::to_string() const {
  std::string text;
  for (const SortColumn& column : columns) {
    if (!text.empty()) text += ", ";
    text += is_word(column.name) ? column.name : enquote(column.name, '"');
    if (column.descending) text += " DESC";
  }
  return text;
}

}  // namespace zebra
