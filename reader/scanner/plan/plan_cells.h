#pragma once

#include "reader/scanner/cell_plan.h"
#include "reader/scanner/plan/filter_facts.h"

namespace zebra {

// Checks the members of `scan` that speak of cells, and studies them. Throws InvalidArgument.
FilterFacts study_scan(const CellTable& table, const Scan& scan);

// Which cells to build, and whether they need a walk. `rows_are_chosen` says that only rows which
// pass `facts.key` and `facts.row` will come.
CellPlan plan_cells(const OpenUnion& source, const Scan& scan, const FilterFacts& facts,
                    bool rows_are_chosen);

}  // namespace zebra
