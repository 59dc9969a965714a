#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <memory_resource>
#include <vector>

#include "reader/scanner/cell_batch.h"
#include "zebra/scanner.h"

namespace zebra {

// What a scan returns of some consecutive rows of a CellBatch.
class CellBlock {
 public:
  // `walk` is null if the plan has none. It stops at a row for which the filter throws.
  CellBlock(std::shared_ptr<const CellBatch> batch, size_t begin, size_t end, CellWalk* walk);

  const std::shared_ptr<const CellBatch>& batch() const { return batch_; }
  std::span<const Result> rows() const {
    return {rows_.as<Result>(), rows_.size() / sizeof(Result)};
  }
  void keep_first_rows(size_t count) { rows_.resize(count * sizeof(Result)); }

  // What the scan is to throw after these rows.
  const std::exception_ptr& failure() const { return failure_; }

  // Whether no later row can give a cell.
  bool is_last() const { return is_last_; }

  // Cuts the rows into results of the plan's `batch`.
  static Results results(std::shared_ptr<CellBlock> block);

 private:
  Cell* walk_over(Cell* first, Cell* end, CellWalk& walk, std::vector<Cell>& row);

  std::shared_ptr<const CellBatch> batch_;
  Buffer cells_;
  Buffer rows_;
  std::pmr::monotonic_buffer_resource changed_values_;
  std::exception_ptr failure_;
  bool is_last_ = false;
};

}  // namespace zebra
