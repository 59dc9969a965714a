#include "tools/csv/remarks.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/output/amounts.h"
#include "zebra/text.h"

namespace zebra::cli {

void Remarks::add(const Remarks& later) {
  empty_rows += later.empty_rows;
  if (!quoted_empty) quoted_empty = later.quoted_empty;
  total_label = later.total_label;
}

std::vector<std::string> notes_on(const Layout& layout, const ColumnMap& map,
                                  const Remarks& remarks) {
  std::vector<std::string> notes = layout.notes;
  if (!remarks.total_label.empty()) {
    notes.push_back(fmt::format("the last row says {}; if it is no data, give --skip-last 1",
                                quoted_for_message(remarks.total_label)));
  }
  if (remarks.empty_rows != 0) {
    notes.push_back(fmt::format("kept {} with no value as nulls; --skip-empty drops such rows",
                                counted(remarks.empty_rows, "row")));
  }
  if (remarks.quoted_empty) {
    notes.push_back(
        fmt::format("\"\" in column {} is kept as empty text; as every field is in "
                    "quotes it may mean no value, and then give --null ''",
                    quoted_for_message(layout.names[*remarks.quoted_empty])));
  }
  if (!map.spare.empty()) {
    notes.push_back(
        fmt::format("left out {} with no name and no value", counted(map.spare.size(), "column")));
  }
  for (const size_t column : layout.nameless) {
    if (!layout.has_header || std::ranges::binary_search(map.spare, column)) continue;
    notes.push_back(fmt::format("column {} has no name, and is called {}", column + 1,
                                quoted_for_message(layout.names[column])));
  }
  return notes;
}

}  // namespace zebra::cli
