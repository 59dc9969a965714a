#pragma once

#include <cstdint>
#include <vector>

#include "format/key/row_order.h"

namespace zebra {

// Where each run of rows that `order` holds equal starts, and then the number of rows.
std::vector<uint32_t> find_runs(const RowOrder& order, const Batch& batch);

}  // namespace zebra
