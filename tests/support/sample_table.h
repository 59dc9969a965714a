#pragma once

#include <optional>
#include <string>
#include <vector>

#include "zebra/options.h"
#include "zebra/scan.h"

namespace zebra::test {

using Cell = std::optional<std::string>;  // As `format_value` writes it.
using Cells = std::vector<Cell>;

struct SampleColumn {
  std::string name;
  std::string type;
  std::string encoding;  // That a chunk of 10,000 such rows or more should get.
  Cells cells;
};

// Seeded columns that between them call for every encoding. The first is `row`, the row number.
std::vector<SampleColumn> sample_columns(size_t rows, double null_share);

void write_sample(const std::string& path, const std::vector<SampleColumn>& columns,
                  const std::string& hint, const Options& options);

// All that a scan gives, column by column.
std::vector<Cells> read_cells(const std::string& path, const Scan& scan, const Options& options);

}  // namespace zebra::test
