#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/csv/column_map.h"
#include "tools/csv/layout.h"

namespace zebra::cli {

// What some rows show that may not be meant as it was read.
struct Remarks {
  uint64_t empty_rows = 0;
  std::optional<size_t> quoted_empty;  // A text column with "", where every field is in quotes.
  std::string total_label;             // Of the last row.

  void add(const Remarks& later);
};

// Each thing that was assumed about a file, with the flag that changes it.
std::vector<std::string> notes_on(const Layout& layout, const ColumnMap& map,
                                  const Remarks& remarks);

}  // namespace zebra::cli
