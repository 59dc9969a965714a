#pragma once

#include <string>

#include "tools/command_line.h"
#include "tools/csv/csv_flags.h"

namespace zebra::cli {

// The flags of every verb that reads rows from files.
struct InputFlags {
  explicit InputFlags(CommandLine& line);

  std::string format;
  std::string encoding;
  std::string rejects;
  CsvFlags csv;
};

}  // namespace zebra::cli
