#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "format/file/part_source.h"
#include "format/predicate/condition.h"
#include "format/scan/part_layout.h"
#include "zebra/batch.h"
#include "zebra/options.h"

namespace zebra {

struct ScanPlan {
  std::shared_ptr<const PartLayout> layout;
  std::vector<size_t> columns;  // The schema positions to return.
  Condition condition;
};

// Rows [begin, end) of a part, as far as it has them.
struct PartRange {
  PartSource part;
  uint64_t begin = 0;
  uint64_t end = std::numeric_limits<uint64_t>::max();
};

// Streams the rows of one part after another, decoded a bounded distance ahead in parallel. Only
// the files that hold a needed column are opened, and only while their part is being read.
class PartScan {
 public:
  using Ranges = std::function<std::optional<PartRange>()>;

  // Calls `next_range` on the thread that calls `next`, until it gives nothing.
  PartScan(ScanPlan plan, Ranges next_range, const Options& options);
  PartScan(ScanPlan plan, PartRange range, const Options& options);
  PartScan(PartScan&&) noexcept;
  PartScan& operator=(PartScan&&) noexcept;
  ~PartScan();

  // The next rows, at least one, or nothing at the end. Must not be called after it has thrown.
  std::optional<Batch> next();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace zebra
