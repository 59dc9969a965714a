#include "reader/rows/row_stream.h"

#include <fmt/format.h>

#include <algorithm>

#include "format/key/row_order.h"
#include "format/predicate/plan_condition.h"
#include "reader/explain/account.h"
#include "reader/keys/few_rows.h"
#include "reader/rows/table_scan.h"
#include "reader/union/overlaps.h"
#include "reader/union/working_columns.h"

namespace zebra {
namespace {

constexpr size_t kMergedBatchBytes = size_t{3} << 19;

// With more lanes than this, reading ahead in each would cost much memory.
constexpr size_t kMostParallelLanes = 8;

struct Plan {
  std::shared_ptr<const OpenUnion> source;
  RowQuery query;
};

bool passes_every_row(const Condition& condition) {
  const auto* all = std::get_if<AllOf>(&condition.node);
  return all != nullptr && all->terms.empty();
}

void keep_leading_rows(RowRanges& ranges, uint64_t count, bool reversed) {
  if (reversed) std::ranges::reverse(ranges);
  for (RowRange& range : ranges) {
    const uint64_t kept = std::min(count, range.size());
    range = reversed ? RowRange{range.end - kept, range.end}
                     : RowRange{range.begin, range.begin + kept};
    count -= kept;
  }
  std::erase_if(ranges, [](const RowRange& range) { return range.size() == 0; });
  if (reversed) std::ranges::reverse(ranges);
}

// Gives all of `open(0)`, then of `open(1)`, and so on, and holds one of them at a time.
BatchSource in_turn(size_t count, std::function<BatchSource(size_t)> open) {
  return [count, open = std::move(open), next = size_t{0},
          current = BatchSource()]() mutable -> std::optional<Batch> {
    while (current || next < count) {
      if (!current) current = open(next++);
      if (std::optional<Batch> batch = current()) return batch;
      current = nullptr;
    }
    return std::nullopt;
  };
}

BatchSource scan_one(const Plan& plan, size_t table, std::vector<Selector> columns,
                     const Options& options) {
  const TableRows& wanted = plan.query.tables[table];
  TableScan scan = {.columns = std::move(columns),
                    .condition = wanted.condition,
                    .rows = wanted.rows,
                    .reversed = plan.query.reversed,
                    .first_row_id = plan.source->first_row_ids[table],
                    .source_table = plan.source->source_table(table)};
  const std::shared_ptr<Explanation>& explanation = plan.query.explanation;
  if (!explanation) {
    return passes_every_row(scan.condition) && are_few_rows(*plan.source->tables[table], scan)
               ? fetch_few_rows(plan.source, table, std::move(scan), options)
               : scan_table(plan.source->tables[table], std::move(scan), options);
  }
  return scan_on_account(plan.source->tables[table], std::move(scan), options,
                         {explanation, &explanation->tables[table]});
}

BatchSource scan_in_turn(const std::shared_ptr<const Plan>& plan, const Lane& lane) {
  return in_turn(lane.size(), [plan, lane](size_t i) {
    return scan_one(*plan, lane[i], plan->query.columns, plan->source->options);
  });
}

class MergedLanes {
 public:
  MergedLanes(std::shared_ptr<const Plan> plan, const Overlap& lanes)
      : plan_(std::move(plan)),
        columns_(with_keys(*plan_)),
        schema_(columns_.schema()),
        order_(schema_, *plan_->source->sort()),
        ranks_(lanes.size()),
        merge_(schema_, order_, open(lanes), kMergedBatchBytes, plan_->source->options.threads,
               {.reversed = plan_->query.reversed, .ranks = ranks_}) {}

  std::optional<Batch> next() {
    std::optional<Batch> batch = merge_.next();
    if (batch) batch->columns.resize(columns_.num_asked());
    return batch;
  }

 private:
  static WorkingColumns with_keys(const Plan& plan) {
    WorkingColumns columns(plan.query.columns);
    columns.need_key_and_version(plan.source->schema(), *plan.source->sort());
    return columns;
  }

  std::vector<BatchSource> open(const Overlap& lanes) {
    Options share = plan_->source->options;
    share.memory_budget /= lanes.size();
    if (lanes.size() > kMostParallelLanes) share.threads = 1;
    std::vector<BatchSource> sources;
    sources.reserve(lanes.size());
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      sources.push_back(
          in_turn(lanes[lane].size(), [this, share, lane, tables = lanes[lane]](size_t i) {
            ranks_[lane] = tables[i];
            return scan_one(*plan_, tables[i], columns_.selectors(), share);
          }));
    }
    return sources;
  }

  const std::shared_ptr<const Plan> plan_;
  const WorkingColumns columns_;
  const Schema schema_;
  const RowOrder order_;
  std::vector<size_t> ranks_;  // The table that each lane has come to.
  Merge merge_;
};

BatchSource scan_in_order(const std::shared_ptr<const Plan>& plan) {
  std::vector<Overlap> overlaps = find_overlaps(*plan->source, plan->query);
  const size_t count = overlaps.size();
  return in_turn(count, [plan, overlaps = std::move(overlaps)](size_t i) -> BatchSource {
    if (overlaps[i].size() == 1) return scan_in_turn(plan, overlaps[i][0]);
    if (Explanation* explanation = plan->query.explanation.get()) {
      std::vector<std::string_view> paths;
      for (const Lane& lane : overlaps[i]) {
        for (const size_t table : lane) paths.push_back(plan->source->paths[table]);
      }
      explanation->notes.push_back(fmt::format("merged by key: {}", fmt::join(paths, ", ")));
    }
    return [merged = std::make_shared<MergedLanes>(plan, overlaps[i])] { return merged->next(); };
  });
}

}  // namespace

BatchSource stream_rows(std::shared_ptr<const OpenUnion> source, RowQuery query) {
  Lane tables;
  for (size_t table = 0; table < query.tables.size(); ++table) {
    auto& [rows, condition] = query.tables[table];
    const auto blame = [&](uint64_t Tally::* reason) {
      if (!query.explanation) return;
      account_for_skipping(*source->tables[table], query.tables[table].rows, reason,
                           query.explanation->tables[table]);
    };
    blame(&Tally::skipped_by_key_range);
    if (!may_pass(condition, [](const ColumnTest&) { return true; })) rows.clear();
    blame(&Tally::skipped_by_statistics);
    if (query.limit && passes_every_row(condition)) {
      keep_leading_rows(rows, *query.limit, query.reversed);
    }
    if (!rows.empty()) tables.push_back(table);
  }
  if (query.reversed) std::ranges::reverse(tables);
  const bool order_shows = source->sort() && tables.size() > 1 && !query.columns.empty();
  const auto plan = std::make_shared<const Plan>(Plan{std::move(source), std::move(query)});
  if (!order_shows) return scan_in_turn(plan, tables);
  return in_turn(1, [plan](size_t) { return scan_in_order(plan); });
}

}  // namespace zebra
