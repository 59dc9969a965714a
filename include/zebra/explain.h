#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace zebra {

// What became of a table's parts, or of its rows.
struct Tally {
  // Those that the scan did not come to, because it had its limit of rows.
  uint64_t skipped_by_limit() const {
    return total - read - skipped_by_split - skipped_by_key_range - skipped_by_statistics;
  }

  uint64_t total = 0;
  uint64_t read = 0;
  uint64_t skipped_by_split = 0;
  uint64_t skipped_by_key_range = 0;
  uint64_t skipped_by_statistics = 0;
};

struct TableExplanation {
  std::string path;

  std::vector<std::string> groups_read;
  std::vector<std::string> groups_skipped;  // They hold no column that was needed.
  std::vector<std::string> groups_dropped;

  Tally parts;
  Tally rows;

  // Stripes and pages outside the split or the key range are not even counted.
  uint64_t stripes_read = 0;
  uint64_t stripes_skipped = 0;  // By their statistics.
  uint64_t pages_read = 0;
  uint64_t rows_in_skipped_pages = 0;  // Of the stripes that were read.

  uint64_t bytes = 0;       // Of its data files.
  uint64_t bytes_read = 0;  // Of those, once the key range was found.
};

// What one scan read, and why it read no more.
struct Explanation {
  // Some lines for people.
  std::string to_string() const;

  std::vector<TableExplanation> tables;
  std::vector<std::string> notes;  // What the planner chose to do.
  uint64_t num_rows = 0;           // That the scan gave.
};

}  // namespace zebra
