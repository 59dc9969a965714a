#pragma once

#include "reader/inspect/check_chunk.h"

namespace zebra {

// Checks each stored column of a record, list or map, and holds them against each other: lengths
// against ends, and nulls against those of their parents.
void check_nested_column(const StripeAt& at, const StoredNode& node, Verification& found);

}  // namespace zebra
