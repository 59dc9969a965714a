#pragma once

#include <memory>
#include <vector>

#include "format/schema/selector.h"
#include "reader/open_union.h"
#include "zebra/scan.h"

namespace zebra {

struct Explanation;

inline bool speaks_of_cells(const Scan& scan) {
  return scan.filter || !scan.cells.empty() || scan.versions || scan.time_range;
}

// The scanner's cells in the reader's shape: `columns` of each stored row that keeps a cell.
BatchStream read_cells(const std::shared_ptr<const OpenUnion>& source, const Scan& scan,
                       std::vector<Selector> columns,
                       const std::shared_ptr<Explanation>& explanation);

}  // namespace zebra
