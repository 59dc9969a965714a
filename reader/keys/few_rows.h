#pragma once

#include <cstddef>
#include <memory>

#include "reader/open_union.h"
#include "reader/rows/table_scan.h"

// A short range of keys is read as a get is: through the Reader's cache, on the caller's thread.

namespace zebra {

bool are_few_rows(const OpenTable& table, const TableScan& scan);

// Like `scan_table`. Requires a scan without a condition or counters.
BatchSource fetch_few_rows(std::shared_ptr<const OpenUnion> source, size_t table, TableScan scan,
                           const Options& options);

}  // namespace zebra
