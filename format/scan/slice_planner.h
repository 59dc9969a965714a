#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "format/scan/open_stripe.h"
#include "format/scan/part_scan.h"

namespace zebra {

// One task of a scan. Rows count from the start of the stripe.
struct PlannedSlice {
  std::shared_ptr<const OpenStripe> stripe;  // Null if the scan reads no column at all.
  size_t first = 0;
  size_t rows = 0;
  size_t begin = 0;  // The scan wants rows [begin, end) among those.
  size_t end = 0;
  size_t bytes = 0;  // About the most that the task holds.
};

// Cuts the parts of a scan into slices, and leaves out the stripes that cannot pass.
class SlicePlanner {
 public:
  // Borrows `plan`.
  SlicePlanner(const ScanPlan& plan, PartScan::Ranges next_range);

  // A slice of about `bytes`, decoded, but no less than a page's worth of rows.
  std::optional<PlannedSlice> next(size_t bytes);

 private:
  bool next_stripe();
  bool next_part();

  const ScanPlan& plan_;
  PartScan::Ranges next_range_;
  std::vector<size_t> columns_;  // All that are read.

  std::shared_ptr<const OpenPart> part_;
  uint64_t part_begin_ = 0;  // The rows that are still wanted from the part.
  uint64_t part_end_ = 0;
  size_t next_stripe_ = 0;
  uint64_t next_stripe_start_ = 0;

  PlannedSlice rest_;  // Of the stripe; `first` and `rows` are those of all of it.
};

}  // namespace zebra
