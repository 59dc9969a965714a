#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "meta/protocol/state.h"
#include "reader/merge/merge.h"

namespace zebra {

// How a sort shares out a memory budget. While runs are made, the rest of it goes to the four that
// are in hand, with their sorted copies.
struct SortBudget {
  SortBudget(const Schema& schema, size_t memory_budget);

  size_t batch_overhead;  // What a batch costs beyond its values. It grows with the columns.
  size_t block;           // The values in one batch of a run.
  size_t run;             // The rows that are sorted at once.
  size_t unspilled;       // All runs that stay in memory.
  size_t merge;           // The sources of one merge.
  size_t merged_batch;    // The values in one batch of the result.
  size_t output;          // Whatever encodes the result.

  // What a merge holds of a spilled run: one block, and one that is still being picked from.
  size_t spilled_run_cost() const { return 2 * (block + batch_overhead); }
};

// Rows in order, which cost `memory` bytes once the first are asked for.
struct Run {
  BatchSource source;
  size_t memory = 0;
};

// Merges any number of runs within `budget.merge`, spilling what comes between. Equal rows come in
// the order of their runs. `schema` is theirs: the table's, or a narrower one.
void merge_runs(const Table& table, const Schema& schema, std::vector<Run> runs,
                const SortBudget& budget, size_t threads, const std::function<void(Batch)>& take);

}  // namespace zebra
