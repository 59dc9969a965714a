#pragma once

#include <optional>
#include <string>

#include "format/arrow/arrow_batch.h"

namespace zebra {

// Takes the Arrow batches of one table.
class Conformer {
 public:
  // Borrows `table`. With `round`, a number need not fit exactly.
  Conformer(const Schema& table, bool round) : table_(table), round_(round) {}

  // Takes over `array` as ArrowBatch does, after converting each column whose type is not the
  // table's but whose values can fit it: numbers, nulls, strings for bytes, and lists of any size,
  // at any level. Throws InvalidArgument for other columns.
  ArrowBatch conform(const ArrowSchema& schema, ArrowArray* array);

 private:
  void learn(const ArrowSchema& schema);

  const Schema& table_;
  bool round_;

  // What the last schema called for. Reading one takes longer than a batch of a hundred rows.
  std::string outline_;
  std::optional<Schema> before_converting_;
};

// Rows [first, first + count) of one column, in the plain layout.
Column plain_column(const ArrowBatch& batch, const Type& type, size_t column, size_t first,
                    size_t count);

}  // namespace zebra
