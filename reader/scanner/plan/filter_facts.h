#pragma once

#include <cstdint>
#include <optional>

#include "reader/scanner/plan/predicate.h"
#include "zebra/filter.h"

namespace zebra {

// What is sure about the results of a scan's selection and filter, by HBase's order of evaluation.
// No row or cell that it rules out can change what the filter makes of another.
struct FilterFacts {
  // Of a row that is returned.
  Predicate key;
  Predicate row;

  // Of a cell that is returned, and of one that the filter has to see.
  Predicate returned;
  Predicate needed;

  // All that passes `key`, `row` and `returned` is returned as it is.
  bool complete = false;

  // The filter has to see even the rows and cells that the selection or the time range rules out.
  bool sees_everything = false;

  // The scan's filter, less a PageFilter that amounts to `limit`. It may be null.
  FilterPtr filter;
  std::optional<uint64_t> limit;
};

FilterFacts study_filter(const Scan& scan, bool versioned);

// Of a SingleColumnValueFilter or its excluding variant; else null.
const SingleColumnValueFilter* as_column_value_test(const Filter& filter);

}  // namespace zebra
