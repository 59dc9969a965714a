#pragma once

#include <cstddef>

#include "zebra/batch.h"
#include "zebra/schema.h"

// Whole rows of columns of any type.

namespace zebra {

// A column of `rows` nulls. The fields of its records are null too.
Column null_column(const Type& type, size_t rows);

// Drops the rows from `rows` on. Requires that there are so many.
void keep_first_rows(const Type& type, size_t rows, Column& column);
void keep_first_rows(const Schema& schema, size_t rows, Batch& batch);

// The bytes of all of its buffers, and of its children's.
size_t column_bytes(const Column& column);

inline bool has_offsets(const Type& type) {
  return type.has_text_offsets() || type.has_item_offsets();
}

// Where the children's rows start that belong to `row`, which may be the column's length.
inline size_t first_child_row(const Type& type, const Column& column, size_t row) {
  if (type.has_item_offsets()) return row == 0 ? 0 : column.first_item(row);
  return type.id == TypeId::FixedList ? row * static_cast<size_t>(type.size) : row;
}

}  // namespace zebra
