#include "writer/sort/runs.h"

#include <algorithm>

#include "writer/sort/narrow_rows.h"
#include "writer/sort/spill.h"

namespace zebra {
namespace {

constexpr size_t kLargestRun = size_t{16} << 20;  // Larger ones outgrow the processor's caches.
constexpr size_t kUsualBlock = size_t{256} << 10;
constexpr size_t kOverheadPerColumn = 384;  // A Column, and the slack and rounding of its buffers.
constexpr size_t kBatchesInHand = 16;

std::vector<BatchSource> take_sources(std::span<Run> runs) {
  std::vector<BatchSource> sources;
  for (Run& run : runs) sources.push_back(std::move(run.source));
  return sources;
}

}  // namespace

SortBudget::SortBudget(const Schema& schema, size_t memory_budget)
    : batch_overhead(schema.fields.size() * kOverheadPerColumn),
      block(std::max(std::min(kUsualBlock, memory_budget / 512), batch_overhead)),
      run(std::max(block, std::min(kLargestRun, memory_budget / 16))),
      unspilled(memory_budget / 4 - std::min(memory_budget / 4, kBatchesInHand * batch_overhead)),
      merge(memory_budget / 4),
      merged_batch(std::max(block, run / 4)),
      output(memory_budget * 3 / 8) {}

void merge_runs(const Table& table, const Schema& schema, std::vector<Run> runs,
                const SortBudget& budget, size_t threads, const std::function<void(Batch)>& take) {
  const RowOrder order(schema, *table.definition.sort);
  size_t needed = 0;
  for (const Run& run : runs) needed += run.memory;

  // Neighbours are merged from the front, round after round, until the rest fit in one merge.
  for (size_t first = 0; needed > budget.merge && runs.size() > 2; ++first) {
    if (first + 2 > runs.size()) first = 0;
    size_t count = 0;
    size_t freed = 0;
    while (first + count < runs.size()) {
      const bool enough = needed - freed + budget.spilled_run_cost() <= budget.merge;
      if (count >= 2 && (enough || freed + runs[first + count].memory > budget.merge)) break;
      freed += runs[first + count++].memory;
    }
    Merge merge(schema, order, take_sources({&runs[first], count}), budget.block, threads);
    const auto at = runs.begin() + static_cast<ptrdiff_t>(first);
    *at = {spill(table, [&] { return merge.next(); }), budget.spilled_run_cost()};
    runs.erase(at + 1, at + static_cast<ptrdiff_t>(count));
    needed = needed - freed + budget.spilled_run_cost();
  }

  // A batch must keep to its size when it is widened.
  const size_t batch_size = ceil_div(budget.merged_batch * fixed_row_bytes(schema),
                                     fixed_row_bytes(table.definition.schema));
  Merge merge(schema, order, take_sources(runs), batch_size, threads);
  while (std::optional<Batch> batch = merge.next()) take(std::move(*batch));
}

}  // namespace zebra
