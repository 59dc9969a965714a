#pragma once

#include <optional>
#include <string>

#include "tools/command_line.h"
#include "tools/csv/dialect.h"

namespace zebra::cli {

class CsvFlags {
 public:
  explicit CsvFlags(CommandLine& line);

  // Once the line is parsed.
  CsvOptions options() const;

 private:
  CsvOptions options_;
  std::optional<std::string> delimiter_;
  std::optional<uint64_t> first_year_;
  bool no_quotes_ = false;
};

}  // namespace zebra::cli
