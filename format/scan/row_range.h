#pragma once

#include <cstdint>
#include <vector>

namespace zebra {

// Positions [begin, end).
struct RowRange {
  uint64_t size() const { return end - begin; }

  uint64_t begin = 0;
  uint64_t end = 0;
};

// They ascend, and none is empty or overlaps another.
using RowRanges = std::vector<RowRange>;

uint64_t count_rows(const RowRanges& ranges);

RowRanges intersect(const RowRanges& a, const RowRanges& b);

// What `ranges` have within `window`, counted from its start.
RowRanges within(const RowRanges& ranges, RowRange window);

}  // namespace zebra
