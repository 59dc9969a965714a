#pragma once

#include <memory>
#include <optional>

#include "reader/latest/versions.h"
#include "reader/merge/merge.h"

namespace zebra {

// The latest rows of a stream of stored ones. The calling thread finds the keys, and their rows are
// combined in parallel.
class LatestStream {
 public:
  LatestStream(LatestPlan plan, BatchSource stored, size_t threads)
      : versions_(std::move(plan)), stored_(std::move(stored)), combined_(threads) {}

  // As a BatchSource.
  std::optional<Batch> next();

 private:
  void take_next_batch();

  const Versions versions_;
  BatchSource stored_;  // Null at the end.

  // What has come so far of the last key, condensed.
  std::shared_ptr<const Batch> held_ = std::make_shared<const Batch>();
  OrderedTasks<Batch> combined_;
};

}  // namespace zebra
