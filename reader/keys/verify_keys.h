#pragma once

#include <string>
#include <vector>

#include "reader/open_table.h"

namespace zebra {

// Holds the order of the keys, within and across parts, the key index and the Bloom filters against
// the sort columns. Returns a message for each problem, and none for an unsorted table. Without the
// table's comparator the order is left unchecked. Throws Corruption for a page that cannot be read.
std::vector<std::string> verify_keys(const OpenTable& table);

}  // namespace zebra
