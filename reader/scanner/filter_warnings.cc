#include <fmt/core.h>

#include <algorithm>

#include "format/language/spelling.h"
#include "reader/filter/builtin/members.h"
#include "reader/scanner/cell_table.h"
#include "reader/scanner/plan/filter_facts.h"
#include "zebra/reader.h"

namespace zebra {
namespace {

using TestedColumn = std::pair<std::string, std::string>;

void list_tested_columns(const Filter& filter, std::vector<TestedColumn>& columns) {
  const auto add = [&](const auto* test) {
    if (test != nullptr) columns.emplace_back(test->family, test->qualifier);
  };
  add(as_column_value_test(filter));
  add(filter_as<ColumnValueFilter>(filter));
  add(filter_as<DependentColumnFilter>(filter));
  for (const FilterPtr& member : members_of(filter)) list_tested_columns(*member, columns);
}

std::string name_of(const std::string& family, const std::string& qualifier) {
  return family + ":" + qualifier;
}

std::string why_absent(const TestedColumn& column, const CellTable& table) {
  const auto& [family, qualifier] = column;
  const auto is_named = [&](const Selector& each) { return each.field.name == qualifier; };
  if (table.key_order && std::ranges::any_of(table.key_columns, is_named)) {
    return "is part of the row key, and so no cell";
  }
  if (table.version_column && is_named(*table.version_column))
    return "is the timestamp, and so no cell";
  std::vector<std::string> names;
  for (const CellSource& source : table.sources) {
    if (source.is_map()) continue;
    names.push_back(name_of(source.family, source.qualifier));
    if (source.qualifier == qualifier) {
      return "does not exist; did you mean " + quoted_for_message(names.back()) + "?";
    }
  }
  return "does not exist" + suggestion(name_of(family, qualifier), {names.begin(), names.end()});
}

}  // namespace

std::vector<std::string> BasicTable::Reader::filter_warnings(const Scan& scan) const {
  std::vector<TestedColumn> columns;
  if (scan.filter) list_tested_columns(*scan.filter, columns);
  std::ranges::sort(columns);
  columns.erase(std::ranges::unique(columns).begin(), columns.end());
  const Predicate selection = Predicate::selection(scan.cells);
  std::vector<std::string> warnings;
  for (const TestedColumn& column : columns) {
    const CellTable& table = cell_table(*source_);
    const auto has = [&](const Predicate& cell) {
      return std::ranges::any_of(table.sources, [&](const CellSource& source) {
        return !cell.for_source(source).never();
      });
    };
    const Predicate tested = Predicate::column(column.first, column.second);
    if (has(Predicate::all({tested, selection}))) continue;
    warnings.push_back(fmt::format("the filter tests {}, which {}",
                                   quoted_for_message(name_of(column.first, column.second)),
                                   has(tested) ? "is not selected, so every row seems to lack it"
                                               : why_absent(column, table)));
  }
  return warnings;
}

}  // namespace zebra
