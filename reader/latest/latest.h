#pragma once

#include <memory>
#include <string>

#include "reader/merge/merge.h"
#include "reader/rows/row_query.h"

namespace zebra {

// Throws InvalidArgument unless there is a version column.
void require_versions(const OpenUnion& source);

// Like `stream_rows`, but one combined row a key, and of those the ones that pass `where`. The
// query must take all or none of a key's rows. Throws InvalidArgument without a version column.
BatchSource stream_latest(std::shared_ptr<const OpenUnion> source, RowQuery query,
                          const std::string& where);

}  // namespace zebra
