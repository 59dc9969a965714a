#pragma once

#include "meta/protocol/state.h"
#include "reader/merge/merge.h"

namespace zebra {

// Drains `source` into a scratch file, and returns a source that gives the same batches again.
// Only its owner may read the file. It is not held open, and is deleted with the last copy of the
// result. `table` must outlive that.
BatchSource spill(const Table& table, const BatchSource& source);

}  // namespace zebra
