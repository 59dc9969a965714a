#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "zebra/cell.h"
#include "zebra/scan.h"

namespace zebra {

struct WalkFamily {
  std::string name;
  int versions = 1;
};

// HBase's order of evaluation, a row at a time: the definition of what a scan returns. It applies
// a scan's `cells`, `time_range`, `versions`, `filter` and `limit`. The caller applies the bounds
// and `batch`, and offers rows in the scan's direction.
class CellWalk {
 public:
  // `families` are all that the table has. Throws InvalidArgument for an unknown family, a bad time
  // range, count of versions or batch, and a batch with a row-level filter.
  CellWalk(const Scan& scan, std::vector<WalkFamily> families, bool keys_ascend = true);
  CellWalk(CellWalk&&) noexcept;
  ~CellWalk();

  // Takes one row's cells in order, at most one for each column and timestamp, and leaves those
  // that the scan returns; a value that the filter changed lasts until the next call. Cells of
  // families that are not selected may be left out. Those of qualifiers that are not selected
  // matter only to a filter that minds empty rows.
  void walk(std::vector<Cell>& row);

  // No further row can give a cell.
  bool done() const;

  // A key before which, in the scan's direction, no row can give a cell or change the filter. The
  // caller may go straight there, or go on offering rows. It lasts until the next `walk`.
  std::optional<std::string_view> seek_to() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace zebra
