#pragma once

#include "meta/protocol/state.h"
#include "reader/merge/merge.h"

namespace zebra {

// Drains `source` into scratch files, and returns a source that gives the same batches again.
// The files lie in their groups' folders, with their groups' access, and are deleted with the last
// copy of the result. None is held open. `table` must outlive it.
BatchSource spill(const Table& table, const BatchSource& source);

}  // namespace zebra
