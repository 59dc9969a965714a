#include "writer/rows/row_buffer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "format/column/rows.h"
#include "zebra/error.h"

namespace zebra {
namespace {

constexpr size_t kUsualBytes = size_t{512} << 10;
constexpr size_t kLeastBytesPerColumn = 512;  // Each column of a batch has a fixed cost.

}  // namespace

void check_row_length(const Schema& schema, Row row) {
  if (row.size() == schema.fields.size()) return;
  throw InvalidArgument(fmt::format("the row has {} values, but the table has {} columns",
                                    row.size(), schema.fields.size()));
}

RowBuffer::RowBuffer(const Schema& schema, bool round)
    : schema_(schema),
      text_capacity_(std::max(kUsualBytes, schema.fields.size() * kLeastBytesPerColumn)) {
  size_t row_bytes = 0;
  for (const Field& field : schema.fields) {
    if (field.type.is_nested()) nested_columns_.push_back(fillers_.size());
    fillers_.emplace_back(field, round);
    row_bytes += std::max(field.type.width(), sizeof(int32_t));
  }
  capacity_ = ceil_div(text_capacity_, row_bytes);
}

void RowBuffer::stage(Row row) {
  check_row_length(schema_, row);
  if (rows_.columns.empty()) {
    std::vector<Column> columns;
    columns.reserve(fillers_.size());
    for (const ColumnFiller& filler : fillers_) columns.push_back(filler.start(capacity_));
    rows_.columns = std::move(columns);
  }
  const size_t at = rows_.num_rows;
  const ColumnFiller* filler = fillers_.data();
  Column* column = rows_.columns.data();
  size_t text_bytes = 0;
  for (const Value& value : row) {
    (filler++)->put(*column++, at, value);
    if (value.kind() == Value::Kind::Text) text_bytes += value.text().size();
  }
  text_bytes_ += text_bytes;
  nested_bytes_ = 0;
  for (const size_t i : nested_columns_) {
    for (const Column& child : rows_.columns[i].children) nested_bytes_ += column_bytes(child);
  }
}

void RowBuffer::take_back() {
  for (size_t i = 0; i < rows_.columns.size(); ++i) {
    fillers_[i].take_back(rows_.columns[i], rows_.num_rows);
  }
}

Batch RowBuffer::take() {
  for (size_t i = 0; i < rows_.columns.size(); ++i) {
    fillers_[i].finish(rows_.columns[i], rows_.num_rows);
  }
  text_bytes_ = nested_bytes_ = 0;
  return std::exchange(rows_, {});
}

}  // namespace zebra
