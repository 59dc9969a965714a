#pragma once

#include <memory>
#include <vector>

#include "reader/rows/row_stream.h"

namespace zebra {

// Like `stream_rows` on a versioned table, but it may leave out the keys of which no stored row
// passes its table's condition in `sieve`.
BatchSource sift_keys(std::shared_ptr<const OpenUnion> source, RowQuery query,
                      std::vector<Condition> sieve);

}  // namespace zebra
