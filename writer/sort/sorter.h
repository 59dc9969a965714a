#pragma once

#include <functional>
#include <vector>

#include "writer/sort/narrow_rows.h"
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
  struct NarrowRun {
    std::shared_ptr<const Schema> schema;
    Run run;
  };

  size_t run_bytes() const;
  void end_run();
  Run make_run(const Schema& schema, Batch rows, bool spilled) const;

  const Table& table_;
  const SortBudget budget_;
  NarrowRows unsorted_;
  size_t unspilled_bytes_ = 0;
  std::vector<NarrowRun> runs_;
  OrderedTasks<NarrowRun> sorting_;  // Last, so that its tasks end before what they use does.
};

}  // namespace zebra
