#include "format/scan/part_queue.h"

#include <algorithm>

#include "format/scan/prefetch.h"

namespace zebra {

PartQueue::PartQueue(std::shared_ptr<const PartLayout> layout, PartScan::Parts source,
                     const std::vector<size_t>& columns)
    : layout_(std::move(layout)),
      source_(std::move(source)),
      columns_(columns),
      openers_(kMostFetchesAtOnce + 1) {}

std::optional<WantedPart> PartQueue::next() {
  if (coming_.empty() && !add_part()) return std::nullopt;
  WantedPart part = std::move(coming_.front());
  coming_.pop_front();
  if (!columns_.empty() && can_prefetch(*part.files, columns_[0])) open_ahead();
  return part;
}

bool PartQueue::add_part() {
  while (source_) {
    std::optional<PartRows> next = source_();
    if (!next) break;
    const uint64_t num_rows = next->part.num_rows;
    RowRanges rows = within(next->rows, {0, num_rows});
    if (rows.empty()) continue;
    coming_.push_back({std::make_shared<const OpenPart>(layout_, std::move(next->part)), num_rows,
                       next->first_row_id, std::move(rows)});
    return true;
  }
  source_ = nullptr;
  return false;
}

void PartQueue::open_ahead() {
  most_ahead_ = std::min(most_ahead_ + 1, kMostFetchesAtOnce);
  while (coming_.size() < most_ahead_ && add_part()) {
    openers_.push([this, files = coming_.back().files] {
      try {
        for (const size_t column : columns_) files->directory(column);
      } catch (...) {  // NOLINT(bugprone-empty-catch): the scan tries again when it gets there.
      }
    });
  }
}

}  // namespace zebra
