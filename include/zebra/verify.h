#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "zebra/options.h"
#include "zebra/progress.h"

namespace zebra {

// Rows `first` to `last` of a part, both included.
struct RowSpan {
  uint64_t first = 0;
  uint64_t last = 0;
};

// What does not apply, or is not known, is unset.
struct Problem {
  std::string message;  // It names the file, and the place in it.
  std::optional<std::string> part;
  std::optional<std::string> file;
  std::optional<std::string> column;
  std::optional<RowSpan> rows;
};

// If several apply, the last counts.
enum class Health : uint8_t {
  Ok,
  Unsupported,  // A file needs a newer Zebra.
  Unreadable,   // The storage failed or refused, or holds no table there.
  Open,         // It is not closed, or its manifest is lost.
  Damaged,
};

// Such as "ok".
std::string_view to_string(Health health);

struct Verification {
  Health health = Health::Ok;
  std::vector<Problem> problems;     // None if it is Ok.
  std::vector<std::string> skipped;  // The checks that could not be made, and why.
};

// Checks every checksum, decodes every page, and holds statistics, nesting, key order, indexes and
// the manifest against the data. It goes on after a problem, and throws for none.
Verification verify_table(const std::string& path, const Options& options = {},
                          const OnProgress& on_progress = {});

}  // namespace zebra
