#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "format/predicate/condition.h"
#include "format/scan/row_range.h"
#include "reader/open_union.h"

// What a scan says of keys, as rows. A result of several RowRanges has one for each table.

namespace zebra {

// The rows between `start` and `stop`; all if neither is set. Throws InvalidArgument.
std::vector<RowRanges> rows_in_bounds(const OpenUnion& source, const Scan& scan);

// Throws InvalidArgument if the split is not one of these tables.
std::vector<RowRanges> rows_in_split(const OpenUnion& source, const Split& split);

// Whether it has all or none of the rows of each key.
bool keeps_keys_together(const Split& split);

// The rows that may pass, as far as the sort columns tell: all or none of each key's.
RowRanges rows_for_condition(const OpenTable& table, const Condition& condition);

// Whether no row key is less, as bytes, than the one before it. It may read a few pages.
bool key_bytes_ascend(const OpenUnion& source);

// The rows whose keys, as bytes, are at least `low` and less than `high`. Neither need be a whole
// key. Requires `key_bytes_ascend`.
std::vector<RowRanges> rows_in_byte_range(const OpenUnion& source, std::string_view low,
                                          std::optional<std::string_view> high);

}  // namespace zebra
