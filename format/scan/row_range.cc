#include "format/scan/row_range.h"

#include <algorithm>

namespace zebra {

uint64_t count_rows(const RowRanges& ranges) {
  uint64_t rows = 0;
  for (const RowRange& range : ranges) rows += range.size();
  return rows;
}

RowRanges intersect(const RowRanges& a, const RowRanges& b) {
  RowRanges both;
  for (auto i = a.begin(), j = b.begin(); i != a.end() && j != b.end();) {
    const RowRange shared = {std::max(i->begin, j->begin), std::min(i->end, j->end)};
    if (shared.begin < shared.end) both.push_back(shared);
    ++(i->end < j->end ? i : j);
  }
  return both;
}

RowRanges within(const RowRanges& ranges, RowRange window) {
  RowRanges inside;
  auto range = std::ranges::upper_bound(ranges, window.begin, {}, &RowRange::end);
  for (; window.size() != 0 && range != ranges.end() && range->begin < window.end; ++range) {
    inside.push_back({std::max(range->begin, window.begin) - window.begin,
                      std::min(range->end, window.end) - window.begin});
  }
  return inside;
}

}  // namespace zebra
