#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/command_line.h"
#include "zebra/reader.h"

namespace zebra::cli {

// --filter, --versions, --time-range, and a flag that selects families and qualifiers.
class CellFlags {
 public:
  CellFlags(CommandLine& line, const char* selection_flag);

  // Also tells the user of the columns that the filter tests in vain.
  void apply(const BasicTable::Reader& reader, Scan& scan) const;

 private:
  std::optional<std::string> cells_;
  std::optional<std::string> filter_;
  std::optional<uint64_t> versions_;
  std::optional<std::string> time_range_;
};

}  // namespace zebra::cli
