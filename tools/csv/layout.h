#pragma once

#include <string>
#include <vector>

#include "tools/csv/dialect.h"
#include "tools/io/source.h"
#include "zebra/schema.h"

namespace zebra::cli {

// What the top of a CSV file shows about the rest.
struct Layout {
  Dialect dialect;
  bool has_header = false;
  std::vector<std::string> names;  // Distinct and not empty. There are none if the file is empty.
  std::vector<size_t> nameless;    // The columns in which the first row has nothing.
  uint64_t data_start = 0;         // In bytes.
  uint64_t lines_above = 0;
  std::vector<std::string> notes;  // On each thing that was assumed.
};

// The names in `schema`, if there is one, help to tell a header from data. Throws BadData.
Layout find_layout(Source& source, const std::string& name, const CsvOptions& options,
                   const Schema* schema);

}  // namespace zebra::cli
