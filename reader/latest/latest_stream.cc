#include "reader/latest/latest_stream.h"

#include <algorithm>
#include <array>

#include "zebra/error.h"

namespace zebra {
namespace {

constexpr size_t kMostBatchesAhead = 4;

// A batch without rows has no columns either, so the other takes its place.
std::array<const Batch*, 2> pair_of(const Batch& held, const Batch& batch) {
  return {held.num_rows != 0 ? &held : &batch, batch.num_rows != 0 ? &batch : &held};
}

}  // namespace

std::optional<Batch> LatestStream::next() {
  if (combined_.forked()) {
    throw InvalidState("a scan that began before a fork cannot go on in the child");
  }
  while (true) {
    while (stored_ && combined_.size() < std::min(combined_.threads(), kMostBatchesAhead)) {
      take_next_batch();
    }
    if (combined_.empty()) return std::nullopt;
    if (Batch batch = combined_.pop(); batch.num_rows != 0) return batch;
  }
}

void LatestStream::take_next_batch() {
  const auto batch = std::make_shared<const Batch>(stored_().value_or(Batch()));
  const std::shared_ptr<const Batch> held = held_;
  Rivals keys = versions_.group(*held, *batch);
  if (batch->num_rows == 0) {
    stored_ = nullptr;
  } else {
    keys.starts.pop_back();
    held_ = std::make_shared<const Batch>(versions_.condense(
        pair_of(*held, *batch), {keys.rows.begin() + keys.starts.back(), keys.rows.end()}));
    keys.rows.resize(keys.starts.back());
  }
  if (keys.num_keys() == 0) return;
  combined_.push([this, held, batch, whole = std::move(keys)]() mutable {
    return versions_.combine(pair_of(*held, *batch), std::move(whole));
  });
}

}  // namespace zebra
