#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "zebra/arrow.h"
#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra {

// Rows handed to an inserter, in any Arrow layout, checked against the table's schema. Copies share
// the rows, and any thread may read them.
class ArrowBatch {
 public:
  // Takes over `array`, also when it throws. Columns match by position and must have the table's
  // names and logical types. Throws InvalidArgument otherwise, or for a null where none may be.
  ArrowBatch(const Schema& table, const ArrowSchema& schema, ArrowArray* array);
  ArrowBatch(const Schema& table, Batch batch);

  size_t num_rows() const;

  // The bytes that rows [first, first + count) take in the plain layout.
  size_t plain_bytes(size_t first, size_t count) const;

  // Appends those rows of one column to `out`, in the plain layout.
  void append_to(Column& out, size_t column, size_t first, size_t count) const;

 private:
  struct Rows;
  std::shared_ptr<const Rows> rows_;
};

}  // namespace zebra
