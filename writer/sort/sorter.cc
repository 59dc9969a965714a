#include "writer/sort/sorter.h"

#include <algorithm>
#include <deque>

#include "format/column/rows.h"
#include "format/column/text_column.h"
#include "writer/sort/sort_rows.h"
#include "writer/sort/spill.h"

namespace zebra {
namespace {

constexpr size_t kSortBytesPerRow = sizeof(UInt128) + 2 * sizeof(RowRef);
constexpr size_t kMostRunsInWork = 3;
constexpr size_t kSlicesPerRun = 8;

// The bytes of rows [first, end) in a column within a nested one.
size_t nested_bytes(const Type& type, const Column& column, size_t first, size_t end) {
  size_t bytes = (end - first) * std::max(type.width(), sizeof(int32_t));
  if (type.has_text_offsets()) bytes += text_bytes(column, first, end - first);
  for (size_t i = 0; i < type.children.size(); ++i) {
    bytes += nested_bytes(type.children[i].type, column.children[i],
                          first_child_row(type, column, first), first_child_row(type, column, end));
  }
  return bytes;
}

// Cuts the sorted `rows` into pieces of about `block` bytes. A larger row stands alone.
std::vector<std::span<const RowRef>> cut_blocks(const Schema& schema, const Batch& batch,
                                                std::span<const RowRef> rows, size_t block) {
  size_t fixed = sizeof(UInt128);  // A merge adds each row's key prefix.
  std::vector<size_t> text(batch.num_rows);
  for (size_t column = 0; column < schema.fields.size(); ++column) {
    const Type& type = schema.fields[column].type;
    fixed += type.has_text_offsets() ? sizeof(int32_t) : std::max<size_t>(type.width(), 1);
    for (size_t row = 0; type.is_nested() && row < text.size(); ++row) {
      text[row] += nested_bytes(type, batch.columns[column], row, row + 1);
    }
    if (!type.has_text_offsets()) continue;
    const uint32_t* offsets = text_offsets(batch.columns[column]);
    for (size_t row = 0; row < text.size(); ++row) text[row] += offsets[row + 1] - offsets[row];
  }
  std::vector<std::span<const RowRef>> blocks;
  while (!rows.empty()) {
    size_t count = 0;
    for (size_t bytes = 0; count < rows.size(); ++count) {
      bytes += fixed + text[rows[count].row];
      if (bytes > block && count != 0) break;
    }
    blocks.push_back(rows.first(count));
    rows = rows.subspan(count);
  }
  return blocks;
}

}  // namespace

Sorter::Sorter(const Table& table, const SortBudget& budget, size_t threads)
    : table_(table), budget_(budget), unsorted_(table.definition.schema), sorting_(threads) {}

size_t Sorter::run_bytes() const {
  return batch_bytes(unsorted_.rows()) + unsorted_.rows().num_rows * kSortBytesPerRow;
}

void Sorter::append(const ArrowBatch& batch) {
  const size_t slice = budget_.run / kSlicesPerRun;
  const size_t row_bytes =
      batch.estimate_bytes(0, batch.num_rows()) / std::max<size_t>(batch.num_rows(), 1);
  const size_t usual_count = ceil_div(slice, row_bytes + kSortBytesPerRow);
  for (size_t first = 0; first < batch.num_rows();) {
    size_t count = std::min(batch.num_rows() - first, usual_count);
    while (count > 1 && batch.plain_bytes(first, count) > 2 * slice) count /= 2;
    unsorted_.append(batch, first, count);
    first += count;
    if (run_bytes() + slice > budget_.run) end_run();
  }
}

void Sorter::end_run() {
  if (sorting_.size() >= std::min(sorting_.threads() + 1, kMostRunsInWork)) {
    runs_.push_back(sorting_.pop());
  }
  unspilled_bytes_ += run_bytes() + ceil_div(run_bytes(), budget_.block) * budget_.batch_overhead;
  const bool spilled = unspilled_bytes_ > budget_.unspilled;
  sorting_.push([this, schema = unsorted_.schema(), rows = unsorted_.take(), spilled]() mutable {
    return NarrowRun{schema, make_run(*schema, std::move(rows), spilled)};
  });
}

Run Sorter::make_run(const Schema& schema, Batch rows, bool spilled) const {
  const std::vector<RowRef> sorted = sort_rows({schema, *table_.definition.sort}, rows);
  const auto picks = cut_blocks(schema, rows, sorted, budget_.block);
  auto blocks = std::make_shared<std::deque<Batch>>();
  for (const auto& block : picks) {
    blocks->push_back({block.size()});
    blocks->back().columns.reserve(schema.fields.size());
  }
  // Column by column, so that the values being shuffled stay in the cache.
  const Batch* unsorted = &rows;
  for (size_t column = 0; column < schema.fields.size(); ++column) {
    prefetch_rows(schema.fields[column].type, rows.columns[column], 0, rows.num_rows);
    for (size_t block = 0; block < picks.size(); ++block) {
      (*blocks)[block].columns.push_back(
          pick_column(schema.fields[column].type, {&unsorted, 1}, column, picks[block]));
    }
    rows.columns[column] = {};
  }

  const BatchSource source = [blocks]() -> std::optional<Batch> {
    if (blocks->empty()) return std::nullopt;
    Batch block = std::move(blocks->front());
    blocks->pop_front();
    return block;
  };
  return spilled ? Run{spill(table_, source), budget_.spilled_run_cost()} : Run{source};
}

void Sorter::finish(const std::function<void(Batch)>& take) {
  if (unsorted_.rows().num_rows != 0) end_run();
  while (!sorting_.empty()) runs_.push_back(sorting_.pop());
  const Schema& widest = *unsorted_.schema();
  std::vector<Run> runs;
  for (NarrowRun& narrow : runs_) {
    const auto next = [&widest, schema = narrow.schema, source = std::move(narrow.run.source)] {
      std::optional<Batch> block = source();
      return block ? widen(std::move(*block), *schema, widest) : std::move(block);
    };
    // Its blocks were cut for the widths that it had.
    runs.push_back(
        {next, narrow.run.memory * fixed_row_bytes(widest) / fixed_row_bytes(*narrow.schema)});
  }
  runs_.clear();
  merge_runs(table_, widest, std::move(runs), budget_, sorting_.threads(),
             [&](Batch batch) { take(widen(std::move(batch), widest, table_.definition.schema)); });
}

}  // namespace zebra
