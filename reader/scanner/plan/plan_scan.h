#pragma once

#include <memory>
#include <vector>

#include "reader/rows/row_stream.h"
#include "reader/scanner/cell_plan.h"

namespace zebra {

struct PlannedScan {
  CellPlan cells;
  RowQuery rows;  // Its columns are yet to be set.

  // For each table of a versioned union, or none: only a key that has a stored row which passes
  // can give a result.
  std::vector<Condition> sieve;

  // Each stored row of the query is one result, with all of its planned cells.
  bool rows_are_results = false;
};

// Throws InvalidArgument.
PlannedScan plan_scan(const OpenUnion& source, const Scan& scan,
                      const std::shared_ptr<Explanation>& explanation);

}  // namespace zebra
