#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>

#include "format/column/rows.h"
#include "format/schema/selector.h"

namespace zebra {

// `count` rows of a column that no file holds: row IDs, the source table, or else nulls.
// `for_each_range(visit)` calls `visit(begin, end)` with the IDs of those rows.
template <typename ForEachRange>
Column unstored_column(const Selector& selector, std::optional<int32_t> source_table, size_t count,
                       const ForEachRange& for_each_range) {
  Column column = {.length = count};
  if (selector.kind == Selector::Kind::RowId) {
    column.values.resize(count * sizeof(uint64_t));
    for_each_range([next = column.values.as<uint64_t>()](uint64_t begin, uint64_t end) mutable {
      std::iota(next, next + (end - begin), begin);
      next += end - begin;
    });
  } else if (selector.kind == Selector::Kind::SourceTable && source_table) {
    column.values.resize(count * sizeof(int32_t));
    std::fill_n(column.values.as<int32_t>(), count, *source_table);
  } else {
    column = null_column(selector.field.type, count);
  }
  return column;
}

}  // namespace zebra
