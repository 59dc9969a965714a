#pragma once

#include <functional>
#include <memory>

#include "reader/rows/table_scan.h"

namespace zebra {

// Finds the rows of a damaged table that can be read in full, by trying to.
class IntactRows {
 public:
  explicit IntactRows(std::shared_ptr<const OpenTable> table);

  // Gives `take` the rows from the start of `rows` up to the first that is damaged, and returns the
  // position of that one, or the end.
  uint64_t read_up_to_damage(RowRange rows, const std::function<void(Batch)>& take) const;

  // The first row that can be read, or the end. Requires that the very first cannot.
  uint64_t skip_damage(RowRange rows) const;

 private:
  uint64_t stream(RowRange rows, const std::function<void(Batch)>& take) const;
  bool is_intact(RowRange rows) const;

  std::shared_ptr<const OpenTable> table_;
  std::vector<Selector> columns_;
};

}  // namespace zebra
