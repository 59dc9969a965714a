#include "reader/scanner/cell_block.h"

#include <algorithm>
#include <utility>

#include "zebra/error.h"

namespace zebra {

CellBlock::CellBlock(std::shared_ptr<const CellBatch> batch, size_t begin, size_t end,
                     CellWalk* walk)
    : batch_(std::move(batch)),
      cells_(batch_->room_for(begin, end) * sizeof(Cell)),
      rows_((end - begin) * sizeof(Result)) {
  CellBatch::Scratch scratch;
  std::vector<Cell> walked;
  Cell* next = cells_.as<Cell>();
  Result* result = rows_.as<Result>();
  try {
    for (size_t row = begin; row < end && !is_last_; ++row) {
      Cell* const first = std::exchange(next, batch_->write_cells(row, scratch, next));
      if (walk != nullptr) {
        next = walk_over(first, next, *walk, walked);
        is_last_ = walk->done();
      }
      if (next != first) *result++ = {first->row, {first, next}};
    }
  } catch (...) {
    failure_ = std::current_exception();
  }
  keep_first_rows(static_cast<size_t>(result - rows_.as<Result>()));
}

// Leaves of one row's cells what the walk returns, with values that last.
Cell* CellBlock::walk_over(Cell* first, Cell* end, CellWalk& walk, std::vector<Cell>& row) {
  row.assign(first, end);
  walk.walk(row);
  if (std::cmp_greater(row.size(), end - first))
    throw InvalidArgument("a filter added cells to a row");
  Cell* offered = first;
  for (Cell& cell : row) {
    offered = std::find_if(offered, end, [&](const Cell& each) {
      return each.origin == cell.origin && each.qualifier.data() == cell.qualifier.data() &&
             each.qualifier.size() == cell.qualifier.size();
    });
    const std::string_view value = cell.value;
    if (offered != end && offered->value.data() == value.data() &&
        offered->value.size() == value.size()) {
      continue;
    }
    cell.origin |= Origin::kChanged;
    cell.value = "";
    if (value.empty()) continue;
    char* copy = static_cast<char*>(changed_values_.allocate(value.size(), 1));
    cell.value = {copy, value.copy(copy, value.size())};
  }
  return std::ranges::copy(row, first).out;
}

Results CellBlock::results(std::shared_ptr<CellBlock> block) {
  if (const size_t most = block->batch_->plan().batch; most != SIZE_MAX) {
    Buffer cut;
    for (const auto& [key, cells] : block->rows()) {
      for (size_t first = 0; first < cells.size(); first += most) {
        cut.push(Result{key, cells.subspan(first, std::min(most, cells.size() - first))});
      }
    }
    block->rows_ = std::move(cut);
  }
  const std::span<const Result> results = block->rows();
  return {results, std::move(block)};
}

}  // namespace zebra
