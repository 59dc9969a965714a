#include "reader/rows/row_query.h"

#include <algorithm>

#include "reader/explain/account.h"
#include "reader/keys/key_ranges.h"
#include "reader/where/where.h"
#include "zebra/error.h"

namespace zebra {

RowQuery plan_rows(const OpenUnion& source, const Scan& scan,
                   std::shared_ptr<Explanation> explanation) {
  if (scan.latest && scan.split && !keeps_keys_together(*scan.split)) {
    throw InvalidArgument("the latest rows need a split by key, as others part a key's versions");
  }
  const std::string_view where = scan.latest ? std::string_view() : scan.where;
  RowQuery query{.reversed = scan.reversed, .explanation = std::move(explanation)};
  for (size_t i = 0; i < source.tables.size(); ++i) {
    const PartLayout& layout = *source.tables[i]->layout;
    query.tables.push_back(
        {.condition = bind_where(where, {source.schema(), layout, source.source_table(i)})});
  }
  const std::vector<RowRanges> bounds = rows_in_bounds(source, scan);
  const std::vector<RowRanges> share = scan.split ? rows_in_split(source, *scan.split) : bounds;
  for (size_t i = 0; i < source.tables.size(); ++i) {
    const OpenTable& table = *source.tables[i];
    auto& [rows, condition] = query.tables[i];
    rows = intersect(bounds[i], share[i]);
    if (!rows.empty() && !where.empty()) {
      rows = intersect(rows, rows_for_condition(table, condition));
    }
    if (!query.explanation) continue;
    auto& account = query.explanation->tables.emplace_back(start_account(table, source.paths[i]));
    if (scan.split) account_for_skipping(table, share[i], &Tally::skipped_by_split, account);
  }
  return query;
}

}  // namespace zebra
