#pragma once

#include <memory>
#include <vector>

#include "format/key/row_order.h"
#include "format/scan/part_scan.h"
#include "meta/protocol/state.h"

namespace zebra {

// Reads the committed parts of a sorted table that is not closed yet. Thread-safe.
class SortedParts {
 public:
  // `table` must outlive this.
  SortedParts(const Table& table, Options options);

  const RowOrder& order() const { return order_; }

  // One row, as a batch of keys.
  Batch read_key(const Record& part, uint64_t row) const;

  // Writes a part that holds the rows of all `sources`, and goes by the name of the first.
  Record merge(const std::vector<Record>& sources) const;

 private:
  const Table& table_;
  Options options_;
  RowOrder order_;
  std::shared_ptr<const PartLayout> layout_;
};

}  // namespace zebra
