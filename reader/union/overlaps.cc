#include "reader/union/overlaps.h"

#include <algorithm>
#include <numeric>

#include "format/key/row_order.h"
#include "reader/rows/table_scan.h"
#include "reader/union/working_columns.h"

namespace zebra {
namespace {

// Merging so few costs less than finding out that there is no need.
constexpr uint64_t kFewRows = 8192;

// The keys of the first and the last row that are wanted of a table.
struct Extent {
  size_t table = 0;
  Batch first;
  Batch last;
};

Extent read_extent(const OpenUnion& source, size_t table, const RowRanges& rows,
                   const WorkingColumns& keys, const RowOrder& order) {
  TableScan scan{.columns = keys.selectors(), .rows = {{rows[0].begin, rows[0].begin + 1}}};
  const uint64_t last = rows.back().end - 1;
  if (last != rows[0].begin) scan.rows.push_back({last, last + 1});
  const BatchSource ends = scan_table(source.tables[table], std::move(scan), {.threads = 1});
  Extent extent{table};
  while (const std::optional<Batch> batch = ends()) {
    if (extent.first.num_rows == 0) extent.first = order.key_of(*batch, 0);
    extent.last = order.key_of(*batch, batch->num_rows - 1);
  }
  return extent;
}

std::vector<Overlap> arrange(std::vector<Extent>& extents, const RowOrder& order) {
  const auto before = [&](const Batch& a, size_t a_table, const Batch& b, size_t b_table) {
    const int verdict = order.compare(a, 0, b, 0);
    return verdict != 0 ? verdict < 0 : a_table < b_table;
  };
  std::ranges::sort(extents, [&](const Extent& a, const Extent& b) {
    return before(a.first, a.table, b.first, b.table);
  });
  std::vector<Overlap> overlaps;
  std::vector<const Extent*> lane_ends;
  for (const Extent& next : extents) {
    const auto is_over = [&](const Extent* end) {
      return before(end->last, end->table, next.first, next.table);
    };
    if (std::ranges::all_of(lane_ends, is_over)) {
      overlaps.emplace_back();
      lane_ends.clear();
    }
    const auto lane =
        static_cast<size_t>(std::ranges::find_if(lane_ends, is_over) - lane_ends.begin());
    lane_ends.resize(std::max(lane_ends.size(), lane + 1));
    lane_ends[lane] = &next;
    overlaps.back().resize(lane_ends.size());
    overlaps.back()[lane].push_back(next.table);
  }
  return overlaps;
}

}  // namespace

std::vector<Overlap> find_overlaps(const OpenUnion& source, const RowQuery& query) {
  Overlap all;
  uint64_t rows = 0;
  for (size_t table = 0; table < query.tables.size(); ++table) {
    if (!query.tables[table].rows.empty()) all.push_back({table});
    rows += count_rows(query.tables[table].rows);
  }
  if (all.empty()) return {};
  if (all.size() == 1 || rows <= kFewRows) return {all};

  WorkingColumns keys({});
  keys.need_key_and_version(source.schema(), *source.sort());
  const RowOrder order(keys.schema(), *source.sort());
  std::vector<Extent> extents(all.size());
  parallel_for(all.size(), source.options.threads, [&](size_t i) {
    extents[i] = read_extent(source, all[i][0], query.tables[all[i][0]].rows, keys, order);
  });
  std::vector<Overlap> overlaps = arrange(extents, order.of_keys());
  if (!query.reversed) return overlaps;
  std::ranges::reverse(overlaps);
  for (Overlap& overlap : overlaps) std::ranges::for_each(overlap, std::ranges::reverse);
  return overlaps;
}

}  // namespace zebra
