#include "writer/sort/sorter.h"

#include <algorithm>
#include <deque>

#include "format/column/text_column.h"
#include "writer/sort/sort_rows.h"
#include "writer/sort/spill.h"

namespace zebra {
namespace {

constexpr size_t kSortBytesPerRow = sizeof(UInt128) + 2 * sizeof(RowRef);
constexpr size_t kMostRunsInWork = 3;

// Cuts the sorted `rows` into pieces of about `block` bytes. A larger row stands alone.
std::vector<std::span<const RowRef>> cut_blocks(const Schema& schema, const Batch& batch,
                                                std::span<const RowRef> rows, size_t block) {
  size_t fixed = sizeof(UInt128);  // A merge adds each row's key prefix.
  std::vector<size_t> text(batch.num_rows);
  for (size_t column = 0; column < schema.fields.size(); ++column) {
    const Type& type = schema.fields[column].type;
    fixed += type.has_offsets() ? sizeof(int32_t) : std::max<size_t>(type.width(), 1);
    if (!type.has_offsets()) continue;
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
    : table_(table),
      order_(table.definition.schema, *table.definition.sort),
      budget_(budget),
      sorting_(threads) {
  start_run();
}

size_t Sorter::cost(const ArrowBatch& batch, size_t first, size_t count) const {
  return batch.plain_bytes(first, count) + count * kSortBytesPerRow;
}

void Sorter::append(const ArrowBatch& batch) {
  for (size_t first = 0; first < batch.num_rows();) {
    const size_t room = budget_.run - unsorted_bytes_;
    size_t count = std::min(batch.num_rows() - first, ceil_div(room, kSortBytesPerRow));
    size_t bytes = cost(batch, first, count);
    while (bytes > room && count > 1) {
      count = std::max<size_t>(1, count * room / bytes);
      bytes = cost(batch, first, count);
    }
    for (size_t column = 0; column < unsorted_.columns.size(); ++column) {
      batch.append_to(unsorted_.columns[column], column, first, count);
    }
    unsorted_.num_rows += count;
    unsorted_bytes_ += bytes;
    first += count;
    if (first < batch.num_rows() || unsorted_bytes_ >= budget_.run) end_run();
  }
}

void Sorter::start_run() {
  unsorted_ = {};
  unsorted_bytes_ = 0;
  for (const Field& field : table_.definition.schema.fields) {
    unsorted_.columns.push_back(empty_column(field.type));
  }
}

void Sorter::end_run() {
  if (sorting_.size() >= std::min(sorting_.threads() + 1, kMostRunsInWork)) {
    runs_.push_back(sorting_.pop());
  }
  unspilled_bytes_ += unsorted_bytes_;
  const bool spilled = unspilled_bytes_ > budget_.unspilled;
  sorting_.push([this, rows = std::move(unsorted_), spilled]() mutable {
    return make_run(std::move(rows), spilled);
  });
  start_run();
}

Run Sorter::make_run(Batch rows, bool spilled) const {
  const Schema& schema = table_.definition.schema;
  const std::vector<RowRef> sorted = sort_rows(order_, rows);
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
  if (unsorted_.num_rows != 0) end_run();
  while (!sorting_.empty()) runs_.push_back(sorting_.pop());
  merge_runs(table_, order_, std::move(runs_), budget_, sorting_.threads(), take);
}

}  // namespace zebra
