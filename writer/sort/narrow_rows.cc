#include "writer/sort/narrow_rows.h"

#include <algorithm>
#include <utility>

#include "format/base/ordinal.h"
#include "format/column/text_column.h"
#include "format/column/validity.h"
#include "writer/sort/width_kernels.h"

namespace zebra {
namespace {

bool can_narrow(const Type& type) {
  return type.width() > 1 && !is_text(type) && !is_float(type) && !is_unsigned(type);
}

Type integer_type(size_t width) {
  if (width == 1) return {TypeId::Int8};
  if (width == 2) return {TypeId::Int16};
  if (width == 4) return {TypeId::Int32};
  return width == 8 ? Type{TypeId::Int64} : Type::decimal(38, 0);
}

void widen_column(Column& column, size_t width, size_t new_width) {
  if (width == new_width) return;
  Buffer widened;
  append_with_width(column.values, width, new_width, widened);
  column.values = std::move(widened);
}

}  // namespace

NarrowRows::NarrowRows(const Schema& table) : table_(table) {
  Schema narrow;
  for (const Field& field : table.fields) {
    narrow.fields.push_back({field.name, can_narrow(field.type) ? integer_type(1) : field.type});
    rows_.columns.push_back(empty_column(field.type));
  }
  schema_ = std::make_shared<const Schema>(std::move(narrow));
}

void NarrowRows::append(const ArrowBatch& batch, size_t first, size_t count) {
  std::shared_ptr<Schema> wider;  // A copy, as rows that were taken keep the schema that they had.
  for (size_t i = 0; i < table_.fields.size(); ++i) {
    const Type& type = table_.fields[i].type;
    Column& column = rows_.columns[i];
    if (!can_narrow(type)) {
      batch.append_to(column, i, first, count);
      continue;
    }
    clear_column(type, wide_);
    batch.append_to(wide_, i, first, count);
    size_t width = schema_->fields[i].type.width();
    const size_t needed = width == type.width() ? width : needed_width(wide_.values, type.width());
    if (needed > width) {
      if (!wider) schema_ = wider = std::make_shared<Schema>(*schema_);
      wider->fields[i].type = integer_type(needed);
      widen_column(column, std::exchange(width, needed), needed);
    }
    append_validity(wide_.null_count != 0 ? wide_.validity.data() : nullptr, 0, count, column);
    append_with_width(wide_.values, type.width(), width, column.values);
    column.length += count;
  }
  rows_.num_rows += count;
}

Batch NarrowRows::take() {
  Batch next;
  for (size_t i = 0; i < table_.fields.size(); ++i) {
    // The next rows are likely to need as much room.
    Column& column = next.columns.emplace_back();
    column.values.reserve(rows_.columns[i].values.size() / 8 * 9);
    if (table_.fields[i].type.has_text_offsets()) {
      column.offsets.reserve(rows_.columns[i].offsets.size() / 8 * 9);
    }
    clear_column(table_.fields[i].type, column);
  }
  return std::exchange(rows_, std::move(next));
}

size_t fixed_row_bytes(const Schema& schema) {
  size_t bytes = 0;
  for (const Field& field : schema.fields) bytes += std::max<size_t>(field.type.width(), 1);
  return bytes;
}

Batch widen(Batch batch, const Schema& from, const Schema& to) {
  for (size_t i = 0; i < batch.columns.size(); ++i) {
    widen_column(batch.columns[i], from.fields[i].type.width(), to.fields[i].type.width());
  }
  return batch;
}

}  // namespace zebra
