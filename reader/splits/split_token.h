#pragma once

#include <vector>

#include "format/scan/row_range.h"
#include "reader/open_union.h"

namespace zebra {

// `rows` has a range for each table. The token holds only positions, so it gives away no key.
Split make_split(const OpenUnion& source, SplitBy kind, const std::vector<RowRange>& rows);

}  // namespace zebra
