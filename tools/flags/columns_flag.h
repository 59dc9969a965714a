#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/command_line.h"
#include "zebra/error.h"
#include "zebra/reader.h"

namespace zebra::cli {

// --columns, where it takes a projection.
class ColumnsFlag {
 public:
  explicit ColumnsFlag(CommandLine& line) {
    line.option("--columns", "NAMES", text_, "Only these columns, as in 'id, \"unit price\"'");
  }

  // Unset if the flag was not given.
  std::optional<std::vector<std::string>> projection() const {
    if (!text_) return std::nullopt;
    std::vector<std::string> columns = parse_projection(*text_);
    if (columns.empty()) throw InvalidArgument("--columns names no column");
    return columns;
  }

 private:
  std::optional<std::string> text_;
};

}  // namespace zebra::cli
