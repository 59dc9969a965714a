#include "format/scan/slice_planner.h"

#include <algorithm>

#include "format/column/rows.h"
#include "format/predicate/plan_condition.h"

namespace zebra {
namespace {

// More if they are small, once the scan has gone on for a while.
constexpr size_t kStripesFetchedAtOnce = 3;

// The writer bounded a stripe by what it stored. Nulls that stand for other columns come on top.
constexpr size_t kMostUnstoredBytes = size_t{8} << 20;

// A null takes room, and as much as a value if its type has a fixed size.
size_t null_bytes(const Type& type) {
  if (has_offsets(type)) return sizeof(uint32_t);
  if (!type.is_nested()) return std::max<size_t>(type.width(), 1);
  size_t bytes = 0;
  for (const Field& child : type.children) bytes += null_bytes(child.type);
  return type.id == TypeId::FixedList ? bytes * static_cast<size_t>(type.size) : bytes;
}

size_t unstored_bytes(const StoredNode& node) {
  if (node.is_absent) return null_bytes(node.type());
  size_t bytes = 0;
  for (const StoredNode& child : node.children) bytes += unstored_bytes(child);
  return bytes;
}

RowRange span_of(const RowRanges& rows) {
  return rows.empty() ? RowRange() : RowRange{rows.front().begin, rows.back().end};
}

// From the first of `rows` within `window` to the last.
RowRange span_within(const RowRanges& rows, RowRange window) {
  const auto first = std::ranges::upper_bound(rows, window.begin, {}, &RowRange::end);
  const auto end = std::ranges::lower_bound(rows, window.end, {}, &RowRange::begin);
  if (window.begin >= window.end || first >= end) return {};
  return {std::max(first->begin, window.begin), std::min(end[-1].end, window.end)};
}

}  // namespace

SlicePlanner::SlicePlanner(const ScanPlan& plan, std::span<const StoredNode> nodes,
                           PartScan::Parts next_part, size_t prefetch_budget)
    : plan_(plan),
      parts_(plan.layout, std::move(next_part), columns_),
      prefetch_budget_(prefetch_budget) {
  for (const StoredNode& node : nodes) {
    node.list_columns(columns_);
    unstored_row_bytes_ += unstored_bytes(node);
  }
  list_columns(plan.condition, columns_);
  std::ranges::sort(columns_);
  columns_.erase(std::ranges::unique(columns_).begin(), columns_.end());
}

RowRange SlicePlanner::next_window(size_t bytes) const {
  if (unstored_row_bytes_ > kMostUnstoredBytes / kMaxPageRows) {
    const uint64_t rows =
        std::clamp<uint64_t>(kMostUnstoredBytes / unstored_row_bytes_, 1, rest_.size());
    return plan_.reversed ? RowRange{rest_.end - rows, rest_.end}
                          : RowRange{rest_.begin, rest_.begin + rows};
  }
  // What is left is shared out evenly, so that no sliver remains.
  const size_t first_page = rest_.begin / kMaxPageRows;
  const size_t pages_left = ceil_div(rest_.end, kMaxPageRows) - first_page;
  const size_t most_pages =
      std::max<size_t>(1, bytes * stripe_.stripe_rows / stripe_.bytes / kMaxPageRows);
  const size_t pages = ceil_div(pages_left, ceil_div(pages_left, most_pages));
  const size_t first = (first_page + (plan_.reversed ? pages_left - pages : 0)) * kMaxPageRows;
  return {first, std::min(first + pages * kMaxPageRows, stripe_.stripe_rows)};
}

std::optional<PlannedSlice> SlicePlanner::next(size_t bytes, size_t most_bytes) {
  if (rest_.size() == 0) {
    stripe_ = {};
    while (wants_stripe() && (next_stripe() || next_part())) {
    }
    if (coming_.empty()) return std::nullopt;
    stripe_ = std::move(coming_.front());
    coming_.pop_front();
    ++stripes_begun_;
    rest_ = span_of(stripe_.rows);
  }
  const size_t if_read_whole = bytes * stripe_.bytes / std::max<size_t>(stripe_.stored_bytes, 1);
  const RowRange window = next_window(std::clamp(if_read_whole, bytes, most_bytes));
  PlannedSlice slice = {stripe_.stripe,
                        stripe_.stripe_rows,
                        stripe_.first_row_id,
                        within(stripe_.rows, window),
                        stripe_.bytes * window.size() / stripe_.stripe_rows,
                        stripe_.prefetched};
  for (RowRange& range : slice.rows) range = {window.begin + range.begin, window.begin + range.end};
  rest_ = span_within(stripe_.rows, plan_.reversed ? RowRange{rest_.begin, window.begin}
                                                   : RowRange{window.end, rest_.end});
  return slice;
}

size_t SlicePlanner::decoded_bytes(size_t stripe) const {
  size_t bytes = 0;
  for (const size_t column : columns_) {
    const Type& type = plan_.layout->column(column).field->type;
    const ChunkEntry& entry = part_->directory(column)[stripe];
    bytes += type.has_text_offsets() ? entry.length * sizeof(uint32_t) + entry.decoded_size
                                     : entry.length * type.width();
  }
  return bytes;
}

bool SlicePlanner::wants_stripe() const {
  if (coming_.empty()) return true;
  if (coming_.back().prefetched.empty()) return false;
  size_t bytes = 0;
  for (const PlannedSlice& stripe : coming_) bytes += stripe.bytes;
  const bool are_small = bytes < prefetch_budget_ / kStripesFetchedAtOnce;
  return coming_.size() < std::max(kStripesFetchedAtOnce,
                                   are_small ? std::min(stripes_begun_, kMostFetchesAtOnce) : 0);
}

bool SlicePlanner::next_stripe() {
  if (stripes_done_ == stripes_.size()) return false;
  const size_t turn = stripes_done_++;
  const size_t index = plan_.reversed ? stripes_.size() - 1 - turn : turn;
  const RowRange extent = stripes_[index];
  RowRanges rows = within(part_rows_, extent);
  if (rows.empty()) return true;

  const auto stripe =
      columns_.empty() ? nullptr : std::make_shared<const OpenStripe>(part_, index, extent.begin);
  const bool is_skipped = !may_pass(plan_.condition, [&](const ColumnTest& test) {
    return stripe->chunk(test.column).judge(test.test) != Verdict::None;
  });
  if (ScanCounters* counters = plan_.counters.get()) {
    ++counters->stripes;
    counters->rows += count_rows(rows);
    if (is_skipped) ++counters->stripes_skipped;
    if (is_skipped) counters->rows_in_skipped_stripes += count_rows(rows);
  }
  if (is_skipped) return true;
  const size_t bytes = std::max(decoded_bytes(index) + extent.size() * unstored_row_bytes_,
                                extent.size() * (1 + plan_.columns.size()));
  size_t stored_bytes = 0;
  for (const size_t column : columns_) stored_bytes += part_->directory(column)[index].pages_size;
  coming_.push_back(
      {stripe, extent.size(), first_row_id_ + extent.begin, std::move(rows), bytes,
       prefetch_stripe(*part_, index, columns_, prefetch_budget_ / kStripesFetchedAtOnce),
       stored_bytes});
  return true;
}

bool SlicePlanner::next_part() {
  part_ = nullptr;
  stripes_.clear();
  stripes_done_ = 0;
  if (!may_pass(plan_.condition, [](const ColumnTest&) { return true; })) return false;
  std::optional<WantedPart> next = parts_.next();
  if (!next) return false;
  if (plan_.counters) ++plan_.counters->parts;
  const uint64_t num_rows = next->num_rows;
  part_rows_ = std::move(next->rows);
  first_row_id_ = next->first_row_id;
  part_ = std::move(next->files);
  // A scan that reads no stored column opens no file, and takes stripes to be full.
  for (uint64_t start = 0; start < num_rows; start = stripes_.back().end) {
    const uint64_t rows = columns_.empty()
                              ? std::min<uint64_t>(kMaxStripeRows, num_rows - start)
                              : part_->file_of(columns_[0]).stripe_rows()[stripes_.size()];
    stripes_.push_back({start, start + rows});
  }
  return true;
}

}  // namespace zebra
