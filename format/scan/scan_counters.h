#pragma once

#include <atomic>
#include <cstdint>

namespace zebra {

// What scans have done so far. Only parts, stripes and rows within their row ranges count.
struct ScanCounters {
  using Count = std::atomic<uint64_t>;

  Count parts = 0;
  Count stripes = 0;
  Count stripes_skipped = 0;  // By statistics.

  Count rows = 0;
  Count rows_in_skipped_stripes = 0;
  Count rows_in_skipped_pages = 0;
  Count rows_passed = 0;

  Count pages_read = 0;
  Count bytes_read = 0;  // Through Storage.
};

}  // namespace zebra
