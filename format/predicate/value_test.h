#pragma once

#include "format/predicate/condition.h"
#include "zebra/batch.h"

// Conditions on decoded values in their stored form. Each gives a bit a row, without regard to
// nulls.

namespace zebra {

// Beyond this many ranges, a search for each value beats a pass over all values for each range.
constexpr size_t kMostRangesInPasses = 8;

// `test` is not IsNull.
Buffer test_values(const ValueTest& test, const Type& type, const Column& column);

Buffer compare_values(const ColumnComparison& comparison, const Type& left_type, const Column& left,
                      const Type& right_type, const Column& right);

}  // namespace zebra
