#pragma once

#include <vector>

#include "format/scan/row_range.h"
#include "reader/open_union.h"
#include "reader/scanner/plan/predicate.h"

namespace zebra {

// For each table, rows among which are all whose keys `row` can pass, found through the key index.
// Requires `key_bytes_ascend`.
std::vector<RowRanges> seek_keys(const OpenUnion& source, const Predicate& row);

}  // namespace zebra
