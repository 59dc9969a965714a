#pragma once

#include <span>

#include "format/nest/stored_node.h"
#include "zebra/batch.h"

namespace zebra {

// Takes `column` apart into its stored columns, each at its number in `stored`. They are not yet in
// their stored form. Throws InvalidArgument if a split map has a key twice.
void shred(const StoredNode& node, Column column, std::span<Column> stored);

}  // namespace zebra
