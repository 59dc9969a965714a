#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "format/scan/open_stripe.h"
#include "format/scan/part_queue.h"
#include "format/scan/prefetch.h"

namespace zebra {

// One task of a scan.
struct PlannedSlice {
  std::shared_ptr<const OpenStripe> stripe;  // Null if the scan reads no stored column.
  size_t stripe_rows = 0;
  uint64_t first_row_id = 0;  // Of the stripe.
  RowRanges rows;             // From the start of the stripe.
  size_t bytes = 0;           // About the most that the task holds.
  Prefetched prefetched;
  size_t stored_bytes = 0;  // Of the whole stripe's pages.
};

// Cuts the parts of a scan into slices, and leaves out the stripes that cannot pass.
class SlicePlanner {
 public:
  // Borrows `plan`. `nodes` are the columns of its result. From slow storage, up to about
  // `prefetch_budget` bytes are fetched ahead.
  SlicePlanner(const ScanPlan& plan, std::span<const StoredNode> nodes, PartScan::Parts next_part,
               size_t prefetch_budget);

  // A slice of about `bytes`, decoded; or of up to `most_bytes`, as far as it then reads no more
  // than `bytes`. It has less than a page's worth of rows only if columns that are not stored would
  // make that huge.
  std::optional<PlannedSlice> next(size_t bytes, size_t most_bytes);

 private:
  bool wants_stripe() const;
  RowRange next_window(size_t bytes) const;
  bool next_stripe();
  bool next_part();
  size_t decoded_bytes(size_t stripe) const;

  const ScanPlan& plan_;
  std::vector<size_t> columns_;  // All that are read.
  PartQueue parts_;
  size_t prefetch_budget_;
  size_t unstored_row_bytes_ = 0;

  std::shared_ptr<const OpenPart> part_;
  uint64_t first_row_id_ = 0;
  RowRanges part_rows_;
  std::vector<RowRange> stripes_;
  size_t stripes_done_ = 0;

  std::deque<PlannedSlice> coming_;  // Whole stripes.
  size_t stripes_begun_ = 0;
  PlannedSlice stripe_;  // As one slice.
  RowRange rest_;        // Of the stripe, from the first wanted row to the last.
};

}  // namespace zebra
