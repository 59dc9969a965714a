#pragma once

#include <string>
#include <vector>

#include "reader/open_table.h"

namespace zebra {

// Holds the key index and the Bloom filters of that part against its sort columns, and checks the
// order of its keys, also against the part before. Returns a message for each problem, and none for
// an unsorted table. Without the table's comparator the order is left unchecked. Throws Corruption
// for a page that cannot be read.
std::vector<std::string> verify_keys(const OpenTable& table, size_t number);

}  // namespace zebra
