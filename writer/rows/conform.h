#pragma once

#include "format/arrow/arrow_batch.h"

namespace zebra {

// Takes over `array` as ArrowBatch does, after converting each column whose type is not the
// table's but whose values can fit it: numbers, nulls, strings for bytes, and lists of any size,
// at any level.
ArrowBatch conform(const Schema& table, const ArrowSchema& schema, ArrowArray* array, bool round);

// Rows [first, first + count) of one column, in the plain layout.
Column plain_column(const ArrowBatch& batch, const Type& type, size_t column, size_t first,
                    size_t count);

}  // namespace zebra
