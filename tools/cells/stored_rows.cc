#include "tools/cells/stored_rows.h"

#include <algorithm>
#include <tuple>

namespace zebra::cli {
namespace {

Column no_rows(const Type& type) {
  Column column{.values = Buffer(0)};
  if (type.has_text_offsets() || type.has_item_offsets()) column.offsets.push(uint32_t{0});
  for (const Field& child : type.children) column.children.push_back(no_rows(child.type));
  return column;
}

void add_text(std::string_view text, Column& column) {
  column.values.append(text.data(), text.size());
  column.offsets.push(static_cast<uint32_t>(column.values.size()));
  ++column.length;
}

auto place_of(const ReadCell& cell) {
  return std::tuple(-cell.timestamp, cell.column, cell.qualifier);
}

}  // namespace

Batch StoredRows::empty_batch() const {
  Batch batch;
  for (const Field& field : table_.schema.fields) batch.columns.push_back(no_rows(field.type));
  for (const auto& [name, column] : table_.families) batch.columns[column].validity.resize(0);
  return batch;
}

Batch StoredRows::add(std::shared_ptr<const ReadCells> read) {
  Batch batch = empty_batch();
  for (const ReadCell& cell : read->cells) {
    if (!waiting_.empty() && waiting_.back().row != cell.row) flush(batch);
    waiting_.push_back(cell);
  }
  if (batch.num_rows == 0) flush(batch);
  last_read_ = std::move(read);
  return batch;
}

Batch StoredRows::finish() {
  Batch batch = empty_batch();
  flush(batch);
  return batch;
}

void StoredRows::flush(Batch& batch) {
  if (!std::ranges::is_sorted(waiting_, {}, place_of))
    std::ranges::stable_sort(waiting_, {}, place_of);
  for (auto first = waiting_.begin(); first != waiting_.end();) {
    const auto is_older = [&](const ReadCell& cell) { return cell.timestamp != first->timestamp; };
    const auto end = std::find_if(first, waiting_.end(), is_older);
    add_row({first, end}, batch);
    first = end;
  }
  waiting_.clear();
}

void StoredRows::add_row(std::span<const ReadCell> cells, Batch& batch) const {
  add_text(cells[0].row, batch.columns[table_.key]);
  batch.columns[table_.timestamp].values.push(cells[0].timestamp);
  for (size_t i = 0; i < cells.size() && cells[i].column != ReadCell::kMarker; ++i) {
    if (i + 1 < cells.size() && place_of(cells[i]) == place_of(cells[i + 1])) continue;
    Column& entries = batch.columns[cells[i].column].children[0];
    add_text(cells[i].qualifier, entries.children[0]);
    add_text(cells[i].value, entries.children[1]);
    ++entries.length;
  }
  const size_t row = batch.num_rows++;
  batch.columns[table_.timestamp].length = batch.num_rows;
  for (const auto& [name, column] : table_.families) {
    Column& maps = batch.columns[column];
    const size_t items = maps.children[0].length;
    const bool is_null = items == maps.first_item(row) && table_.schema.fields[column].nullable;
    if (row % 8 == 0) maps.validity.push(uint8_t{0});
    maps.validity.data()[row / 8] |= static_cast<uint8_t>((is_null ? 0 : 1) << row % 8);
    maps.null_count += is_null ? 1 : 0;
    maps.offsets.push(static_cast<uint32_t>(items));
    ++maps.length;
  }
}

}  // namespace zebra::cli
