#pragma once

#include <span>

#include "format/scan/slice_planner.h"

namespace zebra {

// The rows of a slice that pass the plan's condition. `nodes` are the plan's columns, bound.
Batch read_slice(const ScanPlan& plan, std::span<const StoredNode> nodes,
                 const PlannedSlice& planned, size_t first_column);

}  // namespace zebra
