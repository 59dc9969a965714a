#pragma once

#include "meta/protocol/state.h"

namespace zebra {

// Publishes a new open table, or joins an equal one that has nothing committed. Throws InvalidState
// for any other table, and for a folder of other files.
Table create_table(const TableFolder& folder, TableDefinition definition);

// Throws InvalidState if `folder` holds a table, or anything that Zebra did not write. Returns
// whether the folder exists.
bool require_vacant(const TableFolder& folder);

[[noreturn]] void throw_table_exists(const TableFolder& folder);

}  // namespace zebra
