#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "format/predicate/condition.h"
#include "format/scan/row_range.h"
#include "format/schema/selector.h"
#include "reader/open_union.h"

namespace zebra {

struct Explanation;

// The rows of one table that lie in `rows` and pass `condition`.
struct TableRows {
  RowRanges rows;
  Condition condition;  // On the table's stored columns.
};

struct RowQuery {
  std::vector<Selector> columns;  // Bound to the union's schema.
  std::vector<TableRows> tables;  // One for each table.
  bool reversed = false;
  std::optional<uint64_t> limit;
  std::shared_ptr<Explanation> explanation;  // Unless null, it is told what is read.
};

// What the bounds, split, `where` and direction of `scan` ask for, with no columns and no limit.
// The `where` of latest rows is left to `stream_latest`. Throws InvalidArgument.
RowQuery plan_rows(const OpenUnion& source, const Scan& scan,
                   std::shared_ptr<Explanation> explanation = nullptr);

}  // namespace zebra
