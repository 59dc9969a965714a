#include "format/scan/slice.h"

namespace zebra {

ColumnSlice& Slice::open(size_t column, size_t first, size_t count) {
  const auto neighbour = [=, this](size_t in_file) -> ColumnSlice& {
    const std::vector<size_t>& group = layout().groups()[layout().column(column).group];
    require(
        in_file < group.size() && !stripe_.chunk(group[in_file]).all_null() &&
            stripe_.chunk(group[in_file]).entry().length == stripe_.chunk(column).entry().length,
        "it is predicted from a column that is not there");
    return open(group[in_file], first, count);
  };
  if (const auto known = windows_.find({column, first, count}); known != windows_.end()) {
    return known->second;
  }
  return windows_
      .try_emplace({column, first, count}, stripe_.chunk(column), first, count, neighbour)
      .first->second;
}

size_t Slice::clip(size_t column, size_t first, const Selection& wanted) {
  const size_t length = stripe_.chunk(column).entry().length;
  if (first + wanted.rows <= length) return wanted.rows;
  if (first >= length || wanted.is_all() ||
      count_bits(wanted.bits, length - first) != wanted.count) {
    fail(column, "it has fewer items than its lists");
  }
  return length - first;
}

bool Slice::may_have_nulls(size_t column) { return stripe_.chunk(column).entry().null_count != 0; }

Column Slice::read(size_t column, size_t first, const Selection& wanted) {
  Selection clipped = wanted;
  clipped.rows = clip(column, first, wanted);
  if (stripe_.chunk(column).all_null()) return {.length = wanted.count, .null_count = wanted.count};
  return open(column, first, clipped.rows).decode(clipped);
}

ColumnSlice* Slice::undecided(const ColumnTest& test, size_t first, size_t count, uint8_t* mask) {
  const OpenChunk& chunk = stripe_.chunk(test.column);
  if (first + count > chunk.entry().length) {
    count = clip(test.column, first, Selection::of(mask, count));
  }
  const Verdict verdict = chunk.judge(test.test);
  if (verdict == Verdict::None) fill_bits(mask, 0, count, false);
  return verdict == Verdict::Unknown ? &open(test.column, first, count) : nullptr;
}

void Slice::prune(const ColumnTest& test, size_t first, size_t count, uint8_t* mask) {
  if (const ColumnSlice* values = undecided(test, first, count, mask))
    values->prune(test.test, mask);
}

void Slice::filter(const ColumnTest& test, size_t first, size_t count, uint8_t* mask) {
  if (ColumnSlice* values = undecided(test, first, count, mask)) values->filter(test.test, mask);
}

void Slice::fail(size_t column, std::string_view problem) { stripe_.chunk(column).fail(problem); }

size_t Slice::pages_read() const {
  size_t pages = 0;
  for (const auto& [window, values] : windows_) pages += values.pages_read();
  return pages;
}

}  // namespace zebra
