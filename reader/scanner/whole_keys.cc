#include "reader/scanner/whole_keys.h"

#include "format/column/rows.h"

namespace zebra {

std::optional<WholeKeys::Rows> WholeKeys::next() {
  while (ready_.empty() && source_) {
    std::optional<Batch> batch = source_();
    if (!batch) {
      source_ = nullptr;
      release();
    } else if (order_ == nullptr) {
      return Rows{std::move(*batch)};
    } else {
      cut(std::move(*batch));
    }
  }
  if (ready_.empty()) return std::nullopt;
  Rows rows = std::move(ready_.front());
  ready_.pop_front();
  return rows;
}

void WholeKeys::cut(Batch batch) {
  const size_t rows = batch.num_rows;
  size_t first = 0;
  while (first < rows && !held_.empty() && order_->compare(held_[0], 0, batch, first) == 0) ++first;
  if (first != 0) hold(batch, 0, first);
  if (first == rows) return;
  release();

  size_t last = rows - 1;
  while (last > first && order_->compare(batch, last - 1, batch, last) == 0) --last;
  hold(batch, last, rows);
  if (last == first) return;
  keep_first_rows(schema_, last, batch);
  ready_.push_back({std::move(batch), first});
}

void WholeKeys::hold(const Batch& batch, size_t begin, size_t end) {
  std::vector<RowRef> picks;
  for (size_t row = begin; row < end; ++row) picks.push_back({0, static_cast<uint32_t>(row)});
  const Batch* const source = &batch;
  held_.push_back(pick_rows(schema_, {&source, 1}, picks));
}

void WholeKeys::release() {
  std::vector<const Batch*> batches;
  std::vector<RowRef> picks;
  for (const Batch& batch : held_) {
    for (uint32_t row = 0; row < batch.num_rows; ++row) {
      picks.push_back({static_cast<uint32_t>(batches.size()), row});
    }
    batches.push_back(&batch);
  }
  if (held_.empty()) return;
  ready_.push_back({held_.size() == 1 ? std::move(held_[0]) : pick_rows(schema_, batches, picks)});
  held_.clear();
}

}  // namespace zebra
