#pragma once

#include <memory>
#include <span>
#include <string>

#include "reader/open_table.h"

namespace zebra {

using OpenTables = std::span<const std::shared_ptr<const OpenTable>>;

// The definition of the one table that would answer as all of `tables` do.
//
// Columns and groups are merged by name, first seen first, and the first table that has a column
// places it. A group has the most versions that any table gives it, and the first SECURE BY. The
// order is what all tables share of theirs; `disagreement` says why that is less than one has.
//
// Throws InvalidArgument if a column has two types.
std::shared_ptr<const TableDefinition> common_definition(OpenTables tables,
                                                         std::string& disagreement);

}  // namespace zebra
