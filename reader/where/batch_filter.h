#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "format/predicate/condition.h"
#include "format/scan/part_layout.h"
#include "zebra/batch.h"

namespace zebra {

// Tests rows that are already in memory against an SQL condition. Safe to share between threads.
class BatchFilter {
 public:
  // Throws as `bind_where` does.
  BatchFilter(std::string_view where, const Schema& schema);

  // The positions in the schema that the condition reads, ascending.
  const std::vector<size_t>& columns() const { return columns_; }

  // A bit for each row, set if it passes. `values` has a column for each of `columns()`.
  Buffer test(Batch values) const;

 private:
  std::shared_ptr<const PartLayout> layout_;
  Condition condition_;
  std::vector<size_t> columns_;
};

}  // namespace zebra
