#pragma once

#include <memory>

#include "format/arrow/arrow_batch.h"

namespace zebra {

// Collects rows with each signed integer, decimal or time cut to the bytes that its column has
// needed so far. That keeps their order, and a sort is bound by the bytes that it moves.
class NarrowRows {
 public:
  // `table` must outlive this.
  explicit NarrowRows(const Schema& table);

  // The table's, with integer types in place of those. They only ever widen.
  const std::shared_ptr<const Schema>& schema() const { return schema_; }
  const Batch& rows() const { return rows_; }

  // The rows pass through the cache at full width, so they should be few enough to fit.
  void append(const ArrowBatch& batch, size_t first, size_t count);

  Batch take();

 private:
  const Schema& table_;
  std::shared_ptr<const Schema> schema_;
  Batch rows_;
  Column wide_;
};

// A measure of how narrow a schema is. Text counts as one byte.
size_t fixed_row_bytes(const Schema& schema);

// Turns rows of a narrow schema into those of a later one, or of the table.
Batch widen(Batch batch, const Schema& from, const Schema& to);

}  // namespace zebra
