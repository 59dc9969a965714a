#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "format/schema/selector.h"
#include "reader/scanner/cell_table.h"
#include "reader/scanner/plan/byte_test.h"

namespace zebra {

struct PlannedSource {
  const CellSource* source;
  std::optional<ByteRanges> qualifiers;  // Those wanted of a map, unless all that are read are.
  int versions;                          // How many of each column to offer.
};

// How stored rows become cells.
struct CellPlan {
  size_t version_column() const { return first_source - 1; }

  // Requires `walk`.
  CellWalk start_walk() const { return {*walk, families, keys_ascend}; }

  std::shared_ptr<const CellTable> table;

  // The sort columns or the row ID, any version column, one for each source, and then the caller's.
  std::vector<Selector> columns;
  size_t first_source = 0;
  std::vector<PlannedSource> sources;  // In the order of their cells.

  int64_t oldest = 0;
  int64_t newest = INT64_MAX;
  bool offers_marker = false;
  bool reversed = false;

  // What is still to be done to the cells that are offered. Unset if nothing is.
  std::optional<Scan> walk;
  std::vector<WalkFamily> families;
  bool keys_ascend = false;

  std::optional<uint64_t> limit;
  size_t batch = SIZE_MAX;
};

}  // namespace zebra
