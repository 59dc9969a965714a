#pragma once

#include <memory>

#include "reader/merge/merge.h"
#include "reader/rows/row_query.h"

namespace zebra {

// Streams stored rows: the tables in turn or, if the union is sorted, merged by key and then newest
// version first, with ties in table order. Reversed, it is exactly that backwards. Opens no file
// before the first call.
BatchSource stream_rows(std::shared_ptr<const OpenUnion> source, RowQuery query);

}  // namespace zebra
