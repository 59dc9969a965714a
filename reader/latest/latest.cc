#include "reader/latest/latest.h"

#include <algorithm>

#include "reader/keys/key_ranges.h"
#include "reader/latest/latest_stream.h"
#include "reader/rows/row_stream.h"
#include "reader/union/working_columns.h"
#include "reader/where/where.h"
#include "zebra/error.h"

namespace zebra {
namespace {

// What `condition`, on `from`, demands of a table's sort columns alone. Its other tests speak of
// the combined row, and so rule out no stored one.
Condition on_keys_only(const Condition& condition, const PartLayout& from, const OpenTable& table) {
  const auto each = [&](const std::vector<Condition>& terms) {
    std::vector<Condition> kept;
    kept.reserve(terms.size());
    for (const Condition& term : terms) kept.push_back(on_keys_only(term, from, table));
    return kept;
  };
  if (const auto* all = std::get_if<AllOf>(&condition.node)) return {AllOf{each(all->terms)}};
  if (const auto* any = std::get_if<AnyOf>(&condition.node)) return {AnyOf{each(any->terms)}};
  const auto* test = std::get_if<ColumnTest>(&condition.node);
  if (test == nullptr) return {};
  const std::string& name = from.schema().fields[from.column(test->column).top].name;
  const TableDefinition& own = table.manifest.definition();
  if (std::ranges::count(own.sort->columns, name, &SortColumn::name) == 0) return {};
  return {ColumnTest{table.layout->values_of(own.schema.index_of(name)), test->test}};
}

void plan_filter(const OpenUnion& source, const std::string& where, RowQuery& query,
                 WorkingColumns& columns, LatestPlan& plan) {
  Schema testable = source.schema();
  testable.fields.push_back(Selector::source_table().field);
  plan.filter.emplace(where, testable);
  for (const size_t position : plan.filter->columns()) {
    plan.tested.push_back(position + 1 == testable.fields.size()
                              ? columns.add(Selector::source_table())
                              : columns.need(testable.fields[position]));
  }
  const PartLayout layout(testable);
  const Condition condition = bind_where(where, {testable, layout});
  for (size_t i = 0; i < source.tables.size(); ++i) {
    const OpenTable& table = *source.tables[i];
    RowRanges& rows = query.tables[i].rows;
    rows = intersect(rows, rows_for_condition(table, on_keys_only(condition, layout, table)));
  }
}

}  // namespace

void require_versions(const OpenUnion& source) {
  if (!source.sort() || source.sort()->version_column.empty()) {
    throw InvalidArgument("only a table with a version column has latest rows" +
                          (source.disagreement.empty() ? "" : "; " + source.disagreement));
  }
}

BatchSource stream_latest(std::shared_ptr<const OpenUnion> source, RowQuery query,
                          const std::string& where) {
  require_versions(*source);
  WorkingColumns columns(std::move(query.columns));
  columns.need_key_and_version(source->schema(), *source->sort());
  LatestPlan plan{
      .sort = *source->sort(), .reversed = query.reversed, .num_returned = columns.num_asked()};
  if (!where.empty()) plan_filter(*source, where, query, columns, plan);
  plan.schema = columns.schema();
  query.columns = columns.selectors();
  query.limit.reset();
  const size_t threads = source->options.threads;
  BatchSource stored = stream_rows(std::move(source), std::move(query));
  return [rows = std::make_shared<LatestStream>(std::move(plan), std::move(stored), threads)] {
    return rows->next();
  };
}

}  // namespace zebra
