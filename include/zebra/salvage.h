#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "zebra/options.h"
#include "zebra/progress.h"

namespace zebra {

struct SalvageOptions {
  // Copies only the parts that are whole, under their own names, and leaves the new table open. It
  // closes once the others have been inserted again.
  bool leave_open = false;
  OnProgress on_progress;
};

struct Salvage {
  uint64_t rows_kept = 0;
  uint64_t rows_lost = 0;
  std::vector<std::string> losses;         // A line for each run of rows, and each meta block.
  std::vector<std::string> damaged_parts;  // In row order.
};

// Copies the rows of a closed table that can still be read in full, and its intact meta blocks, to
// a new table of the same definition. That records the losses for `Reader::info`. The old table
// stays as it is, and needs an intact manifest.
Salvage salvage_table(const std::string& path, const std::string& new_path,
                      const SalvageOptions& how = {}, const Options& options = {});

}  // namespace zebra
