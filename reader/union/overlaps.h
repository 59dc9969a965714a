#pragma once

#include <vector>

#include "reader/rows/row_query.h"

namespace zebra {

// Tables whose rows follow each other in this order.
using Lane = std::vector<size_t>;

// Lanes that must be merged.
using Overlap = std::vector<Lane>;

// Arranges the tables of a sorted union that `query` takes rows from, going by the first and last
// of those rows. Overlaps follow each other in the query's direction, and have as few lanes as can
// be.
std::vector<Overlap> find_overlaps(const OpenUnion& source, const RowQuery& query);

}  // namespace zebra
