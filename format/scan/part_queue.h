#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "format/scan/open_part.h"
#include "format/scan/part_scan.h"
#include "zebra/tasks.h"

namespace zebra {

struct WantedPart {
  std::shared_ptr<const OpenPart> files;
  uint64_t num_rows = 0;
  uint64_t first_row_id = 0;
  RowRanges rows;  // At least one.
};

// The parts of a scan, in turn. On slow storage it opens the next ones meanwhile: the more, the
// longer the scan has gone on.
class PartQueue {
 public:
  // Borrows `columns`, the stored ones that the scan reads.
  PartQueue(std::shared_ptr<const PartLayout> layout, PartScan::Parts source,
            const std::vector<size_t>& columns);

  std::optional<WantedPart> next();

 private:
  bool add_part();
  void open_ahead();

  std::shared_ptr<const PartLayout> layout_;
  PartScan::Parts source_;  // Null once it has ended.
  const std::vector<size_t>& columns_;
  std::deque<WantedPart> coming_;
  size_t most_ahead_ = 0;
  JobQueue openers_;
};

}  // namespace zebra
