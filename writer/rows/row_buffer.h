#pragma once

#include <vector>

#include "writer/rows/column_filler.h"

namespace zebra {

// Throws InvalidArgument unless `row` has a value for each column.
void check_row_length(const Schema& schema, Row row);

// Collects rows into a Batch.
class RowBuffer {
 public:
  // `schema` must outlive the buffer.
  RowBuffer(const Schema& schema, bool round);

  // The rows that are kept, followed by one that is staged.
  const Batch& rows() const { return rows_; }

  // Writes a row after those that are kept. `keep` or `take_back` must follow, even if it throws.
  void stage(Row row);
  void keep() { ++rows_.num_rows; }
  void take_back();

  bool is_full() const {
    return rows_.num_rows == capacity_ || text_bytes_ + nested_bytes_ >= text_capacity_;
  }

  Batch take();

 private:
  const Schema& schema_;
  std::vector<ColumnFiller> fillers_;
  std::vector<size_t> nested_columns_;
  size_t capacity_;
  size_t text_capacity_;
  size_t text_bytes_ = 0;
  size_t nested_bytes_ = 0;
  Batch rows_;
};

}  // namespace zebra
