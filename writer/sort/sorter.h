#pragma once

#include <functional>
#include <vector>

#include "format/arrow/arrow_batch.h"
#include "writer/sort/runs.h"

namespace zebra {

// A stable external sort. Rows are cut into runs small enough for the processor's caches, which are
// sorted in parallel, spilled once memory is short, and merged at the end.
class Sorter {
 public:
  // `table` must be sorted, and outlive the sorter.
  Sorter(const Table& table, const SortBudget& budget, size_t threads);

  void append(const ArrowBatch& batch);

  // Hands over all rows, in order.
  void finish(const std::function<void(Batch)>& take);

 private:
  size_t cost(const ArrowBatch& batch, size_t first, size_t count) const;
  void start_run();
  void end_run();
  Run make_run(Batch rows, bool spilled) const;

  const Table& table_;
  const RowOrder order_;
  const SortBudget budget_;
  Batch unsorted_;
  size_t unsorted_bytes_ = 0;
  size_t unspilled_bytes_ = 0;
  std::vector<Run> runs_;
  OrderedTasks<Run> sorting_;  // Last, so that its tasks end before what they use does.
};

}  // namespace zebra
