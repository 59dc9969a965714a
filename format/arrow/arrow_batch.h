#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "zebra/arrow.h"
#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra {

// Throws InvalidArgument unless the columns of `given` have the table's names and logical types.
void require_match(const Schema& table, const Schema& given);

// Rows handed to an inserter, in any Arrow layout, checked against the table's schema. Copies share
// the rows, and any thread may read them.
class ArrowBatch {
 public:
  // Takes over `array`, also when it throws. Requires a `schema` that passes `require_match`.
  // Throws InvalidArgument for a null where none may be.
  ArrowBatch(const Schema& table, const ArrowSchema& schema, ArrowArray* array);

  // Also checks the sizes of the buffers, and that strings are UTF-8.
  ArrowBatch(const Schema& table, Batch batch);

  // For a batch that Zebra built itself: nothing is checked.
  static ArrowBatch trusted(const Schema& table, Batch batch);

  size_t num_rows() const;

  // The bytes that rows [first, first + count) take in the plain layout. Whatever lies within a
  // nested value counts as four bytes or more.
  size_t plain_bytes(size_t first, size_t count) const;

  // The same, but from a sample for the layouts in which every row would have to be read.
  size_t estimate_bytes(size_t first, size_t count) const;

  // Appends those rows of one column to `out`, in the plain layout, with no items in a null list or
  // map. Throws InvalidArgument if that makes more text or items than a Column can hold.
  void append_to(Column& out, size_t column, size_t first, size_t count) const;

  // The same, but returns false, leaving `out` of no use, if a column within it would pass
  // `max_text_bytes`, or have more items than a sixteenth of that.
  [[nodiscard]] bool try_append_to(Column& out, size_t column, size_t first, size_t count,
                                   size_t max_text_bytes) const;

 private:
  struct Rows;
  explicit ArrowBatch(std::shared_ptr<const Rows> rows) : rows_(std::move(rows)) {}

  std::shared_ptr<const Rows> rows_;
};

}  // namespace zebra
