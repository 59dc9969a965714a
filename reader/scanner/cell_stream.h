#pragma once

#include <exception>
#include <memory>
#include <optional>

#include "reader/scanner/cell_block.h"
#include "reader/scanner/plan/plan_scan.h"
#include "reader/scanner/whole_keys.h"
#include "zebra/tasks.h"

namespace zebra {

// Runs a planned scan. Batches are turned into bytes, and their cells are built and walked in
// blocks that fit the cache, all in parallel. A filter that remembers rows walks on this thread.
class CellStream {
 public:
  CellStream(std::shared_ptr<const OpenUnion> source, PlannedScan planned);

  // At least one row, or null at the end. Must not be called after it has thrown.
  std::shared_ptr<CellBlock> next();

 private:
  void open(RowQuery query);
  std::shared_ptr<CellBlock> next_block();
  std::optional<size_t> take_rows();
  bool next_batch();
  void follow_seek();

  const std::shared_ptr<const OpenUnion> source_;
  const std::shared_ptr<const CellPlan> plan_;
  const RowQuery query_;
  const std::vector<Condition> sieve_;
  std::optional<CellWalk> only_walk_;
  uint64_t rows_left_;

  std::optional<WholeKeys> stored_;  // Unset once it has ended.
  std::exception_ptr failure_;       // It is thrown after the rows before it.
  std::optional<OrderedTasks<std::shared_ptr<const CellBatch>>> batches_;
  std::shared_ptr<const CellBatch> batch_;
  size_t row_ = 0;  // The first of `batch_` that is in no block yet.
  size_t blocks_given_ = 0;
  OrderedTasks<std::shared_ptr<CellBlock>> blocks_;
};

}  // namespace zebra
