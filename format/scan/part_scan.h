#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "format/file/part_source.h"
#include "format/predicate/condition.h"
#include "format/scan/part_layout.h"
#include "format/scan/row_range.h"
#include "format/scan/scan_counters.h"
#include "format/schema/selector.h"
#include "zebra/batch.h"
#include "zebra/options.h"

namespace zebra {

struct ScanPlan {
  std::shared_ptr<const PartLayout> layout;
  std::vector<Selector> columns;
  Condition condition;
  bool reversed = false;  // Within each part.
  std::optional<int32_t> source_table;
  std::shared_ptr<ScanCounters> counters;  // May be null.
};

// Some rows of a part, as far as it has them.
struct PartRows {
  PartSource part;
  RowRanges rows = {{0, UINT64_MAX}};
  uint64_t first_row_id = 0;
};

// Streams the rows of one part after another, decoded a bounded distance ahead in parallel. Only
// the files that hold a needed column are opened, and only while their part is being read.
class PartScan {
 public:
  using Parts = std::function<std::optional<PartRows>()>;

  // Calls `next_part` on the thread that calls `next`, until it gives nothing.
  PartScan(ScanPlan plan, Parts next_part, const Options& options);
  PartScan(ScanPlan plan, PartRows part, const Options& options);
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
