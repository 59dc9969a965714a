#pragma once

#include <cstddef>
#include <vector>

#include "format/nest/stored_node.h"
#include "zebra/batch.h"

// The entries of each share of a split map are in key order. Shares here have no nulls.

namespace zebra {

// A column for each of `node.shares`. Throws InvalidArgument if a map has a key twice.
std::vector<Column> split_into_shares(const StoredNode& node, const Column& maps);

Column join_shares(const Type& type, size_t length, std::vector<Column> shares);

}  // namespace zebra
