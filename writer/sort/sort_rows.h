#pragma once

#include <vector>

#include "format/column/pick_rows.h"
#include "format/key/row_order.h"

namespace zebra {

// The rows of `batch`, as those of batch 0, in order. Equal rows keep theirs.
std::vector<RowRef> sort_rows(const RowOrder& order, const Batch& batch);

}  // namespace zebra
