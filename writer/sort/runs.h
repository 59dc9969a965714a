#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "meta/protocol/state.h"
#include "reader/merge/merge.h"

namespace zebra {

// How a sort shares out a memory budget. While runs are made, up to four are in hand, each up to
// three times over. While they are merged, their last quarter of the budget stays in use.
struct SortBudget {
  SortBudget(const Schema& schema, size_t memory_budget);

  size_t block;      // A batch of a run. It grows with the columns, as each has a fixed cost.
  size_t run;        // The rows that are sorted at once.
  size_t unspilled;  // All runs that stay in memory.
  size_t merge;      // The sources of one merge.
  size_t output;     // Whatever encodes the result.

  // What a merge holds of a spilled run.
  size_t spilled_run_cost() const { return 3 * block; }
};

// Rows in order, which cost `memory` bytes once the first are asked for.
struct Run {
  BatchSource source;
  size_t memory = 0;
};

// Merges any number of runs within `budget.merge`, spilling what comes between. Equal rows come in
// the order of their runs.
void merge_runs(const Table& table, const RowOrder& order, std::vector<Run> runs,
                const SortBudget& budget, size_t threads, const std::function<void(Batch)>& take);

}  // namespace zebra
