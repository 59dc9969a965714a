#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/csv/layout.h"

namespace zebra::cli {

struct ColumnMap {
  std::vector<size_t> sources;  // The file's column for each of the table's.
  std::vector<size_t> spare;    // Nameless columns that the table lacks. They must be empty.
};

// Finds the table's `names` in the header of `file`, or by position if it has none. Throws BadData.
ColumnMap match_columns(const Layout& layout, const std::string& file,
                        const std::vector<std::string>& names, std::string_view origin);

}  // namespace zebra::cli
