#include "format/column/rows.h"

#include "format/base/bits.h"
#include "format/column/text_column.h"

namespace zebra {
namespace {

size_t fixed_bytes(const Type& type, size_t rows) {
  return type.id == TypeId::Bool ? bitmap_bytes(rows) : rows * type.width();
}

}  // namespace

Column null_column(const Type& type, size_t rows) {
  Column column = {.length = rows, .null_count = rows};
  if (type.id == TypeId::Null) return column;
  column.validity = make_bits(rows, false);
  if (!type.is_nested()) column.values = zeroed_buffer(fixed_bytes(type, rows));
  if (has_offsets(type)) column.offsets = zeroed_buffer((rows + 1) * sizeof(uint32_t));
  for (const Field& child : type.children) {
    column.children.push_back(null_column(child.type, first_child_row(type, column, rows)));
  }
  return column;
}

void keep_first_rows(const Type& type, size_t rows, Column& column) {
  if (rows == column.length) return;
  if (column.null_count != 0) {
    column.null_count =
        type.id == TypeId::Null ? rows : rows - count_bits(column.validity.data(), rows);
  }
  column.length = rows;
  if (has_offsets(type)) column.offsets.resize((rows + 1) * sizeof(uint32_t));
  for (size_t i = 0; i < type.children.size(); ++i) {
    keep_first_rows(type.children[i].type, first_child_row(type, column, rows), column.children[i]);
  }
  if (type.id == TypeId::Null || type.is_nested()) return;
  column.values.resize(type.has_text_offsets() ? text_offsets(column)[rows]
                                               : fixed_bytes(type, rows));
}

void keep_first_rows(const Schema& schema, size_t rows, Batch& batch) {
  batch.num_rows = rows;
  for (size_t i = 0; i < batch.columns.size(); ++i) {
    keep_first_rows(schema.fields[i].type, rows, batch.columns[i]);
  }
}

size_t column_bytes(const Column& column) {
  size_t bytes = column.validity.size() + column.offsets.size() + column.values.size();
  for (const Column& child : column.children) bytes += column_bytes(child);
  return bytes;
}

}  // namespace zebra
