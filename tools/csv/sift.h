#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/csv/dialect.h"
#include "zebra/buffer.h"

namespace zebra::cli {

struct RefusedRow {
  RowFault fault;  // Its line is the row's first, among those of the chunk.
  std::string text;
};

struct SiftedChunk {
  Buffer sound;
  std::vector<RefusedRow> refused;
  size_t lines = 0;  // Of both.
};

// Parts the rows for which `check` throws a RowFault from the others. It is tried on ever smaller
// runs of rows, so the parser needs no way to go on after a fault. A quote that is never closed
// leaves no rows to tell apart, and its fault is thrown.
SiftedChunk sift(std::string_view chunk, const Dialect& dialect,
                 const std::function<void(std::string_view)>& check);

}  // namespace zebra::cli
