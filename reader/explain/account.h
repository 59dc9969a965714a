#pragma once

#include <memory>

#include "reader/rows/table_scan.h"
#include "zebra/explain.h"

// Fills in the Explanation of a scan, step by step.

namespace zebra {

// Before anything is ruled out.
TableExplanation start_account(const OpenTable& table, std::string path);

// Gives `reason` for all that lies outside `rows` and has no reason yet.
void account_for_skipping(const OpenTable& table, const RowRanges& rows, uint64_t Tally::* reason,
                          TableExplanation& account);

// Like `scan_table`. What it did is in `account` once it has been destroyed.
BatchSource scan_on_account(std::shared_ptr<const OpenTable> table, TableScan scan,
                            const Options& options, std::shared_ptr<TableExplanation> account);

}  // namespace zebra
