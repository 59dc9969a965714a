#include "format/scan/slice_planner.h"

#include <algorithm>

#include "format/predicate/plan_condition.h"

namespace zebra {

SlicePlanner::SlicePlanner(const ScanPlan& plan, PartScan::Ranges next_range)
    : plan_(plan), next_range_(std::move(next_range)), columns_(plan.columns) {
  list_columns(plan.condition, columns_);
  std::ranges::sort(columns_);
  columns_.erase(std::ranges::unique(columns_).begin(), columns_.end());
}

std::optional<PlannedSlice> SlicePlanner::next(size_t bytes) {
  while (rest_.begin == rest_.end) {
    if (!next_stripe() && !next_part()) return std::nullopt;
  }
  PlannedSlice slice = rest_;
  if (slice.stripe != nullptr) {
    // What is left is shared out evenly, so that no sliver remains.
    slice.first = rest_.begin / kMaxPageRows * kMaxPageRows;
    const size_t pages_left = ceil_div(rest_.end - slice.first, kMaxPageRows);
    const size_t most_pages = std::max<size_t>(1, bytes * rest_.rows / rest_.bytes / kMaxPageRows);
    const size_t pages = ceil_div(pages_left, ceil_div(pages_left, most_pages));
    slice.rows = std::min(pages * kMaxPageRows, rest_.rows - slice.first);
    slice.end = std::min(rest_.end, slice.first + slice.rows);
    slice.bytes = rest_.bytes * slice.rows / rest_.rows;
  }
  rest_.begin = slice.end;
  if (rest_.begin == rest_.end) rest_ = {};
  return slice;
}

bool SlicePlanner::next_stripe() {
  if (part_begin_ >= part_end_) return false;
  if (columns_.empty()) {
    rest_ = {.end = part_end_ - part_begin_};
    part_begin_ = part_end_;
    return true;
  }
  const size_t index = next_stripe_++;
  const size_t rows = part_->file_of(columns_[0]).stripe_rows()[index];
  const uint64_t start = std::exchange(next_stripe_start_, next_stripe_start_ + rows);
  if (next_stripe_start_ <= part_begin_) return true;
  const uint64_t begin = std::exchange(part_begin_, next_stripe_start_);

  const auto stripe = std::make_shared<const OpenStripe>(part_, index, start);
  const auto may_pass_test = [&](const ColumnTest& test) {
    return stripe->chunk(test.column).judge(test.test) != Verdict::None;
  };
  if (!may_pass(plan_.condition, may_pass_test)) return true;
  rest_ = {.stripe = stripe,
           .rows = rows,
           .begin = begin - start,
           .end = std::min<uint64_t>(part_end_ - start, rows),
           .bytes = rows};
  for (const size_t column : columns_) {
    const Type& type = plan_.layout->schema().fields[column].type;
    rest_.bytes += type.has_text_offsets()
                       ? rows * sizeof(uint32_t) + part_->directory(column)[index].decoded_size
                       : rows * type.width();
  }
  return true;
}

bool SlicePlanner::next_part() {
  part_ = nullptr;
  std::optional<PartRange> range;
  if (next_range_ && may_pass(plan_.condition, [](const ColumnTest&) { return true; }))
    range = next_range_();
  if (!range) {
    next_range_ = nullptr;
    return false;
  }
  part_begin_ = range->begin;
  part_end_ = std::min(range->end, range->part.num_rows);
  next_stripe_ = 0;
  next_stripe_start_ = 0;
  part_ = std::make_shared<const OpenPart>(plan_.layout, std::move(range->part));
  return true;
}

}  // namespace zebra
