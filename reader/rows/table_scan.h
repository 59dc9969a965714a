#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "format/predicate/condition.h"
#include "format/scan/row_range.h"
#include "format/scan/scan_counters.h"
#include "format/schema/selector.h"
#include "reader/merge/merge.h"
#include "reader/open_table.h"

namespace zebra {

// What to read from one table. All that a scan knows of keys and splits has become `rows`.
struct TableScan {
  std::vector<Selector> columns;  // What the table lacks, or has dropped, reads as null.
  Condition condition;            // On the table's stored columns.
  RowRanges rows;
  bool reversed = false;

  uint64_t first_row_id = 0;
  std::optional<int32_t> source_table;     // Unset outside a union.
  std::shared_ptr<ScanCounters> counters;  // May be null.
};

// Opens no file before the first call, and holds none once it has given nothing.
BatchSource scan_table(std::shared_ptr<const OpenTable> table, TableScan scan,
                       const Options& options);

}  // namespace zebra
