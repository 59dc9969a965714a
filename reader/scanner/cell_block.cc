#include "reader/scanner/cell_block.h"

#include <algorithm>

namespace zebra {

CellBlock::CellBlock(std::shared_ptr<const CellBatch> batch, size_t begin, size_t end,
                     CellWalk* walk)
    : batch_(std::move(batch)) {
  CellBatch::Scratch scratch;
  std::vector<Cell> walked;
  cells_.reserve((end - begin) * batch_->cells_per_row() * sizeof(Cell));
  rows_.reserve(end - begin);
  try {
    for (size_t row = begin; row < end && !is_last_; ++row) {
      const size_t first = num_cells();
      batch_->append_cells(row, scratch, cells_);
      if (walk != nullptr) {
        walk_from(first, *walk, walked);
        is_last_ = walk->done();
      }
      if (num_cells() != first)
        rows_.push_back({.cells = {cells_.as<Cell>(), num_cells() - first}});
    }
  } catch (...) {
    failure_ = std::current_exception();
  }
  // Only now do the cells stay where they are.
  const Cell* next = cells_.as<Cell>();
  for (Result& row : rows_) {
    row = {next->row, {next, row.cells.size()}};
    next += row.cells.size();
  }
}

void CellBlock::walk_from(size_t first, CellWalk& walk, std::vector<Cell>& row) {
  const Cell* offered = cells_.as<Cell>() + first;
  const Cell* const end = cells_.as<Cell>() + num_cells();
  row.assign(offered, end);
  walk.walk(row);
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
  cells_.resize(first * sizeof(Cell));
  cells_.append(row.data(), row.size() * sizeof(Cell));
}

Results CellBlock::results(std::shared_ptr<CellBlock> block) {
  if (const size_t most = block->batch_->plan().batch; most != SIZE_MAX) {
    std::vector<Result> cut;
    for (const auto& [key, cells] : block->rows_) {
      for (size_t first = 0; first < cells.size(); first += most) {
        cut.push_back({key, cells.subspan(first, std::min(most, cells.size() - first))});
      }
    }
    block->rows_ = std::move(cut);
  }
  const std::span<const Result> results = block->rows_;
  return {results, std::move(block)};
}

}  // namespace zebra
