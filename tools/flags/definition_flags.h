#pragma once

#include <string>

#include "tools/command_line.h"
#include "zebra/options.h"

namespace zebra::cli {

// The flags of the verbs that make a table.
struct DefinitionFlags {
  DefinitionFlags(CommandLine& line, Options& options) {
    line.option("--storage", "HINT", storage,
                "Column groups, such as '[a, b]; [c] COMPRESS BY zstd'");
    line.option("--sort", "COLUMNS", sort, "Order the rows, as in 'city, day DESC'");
    line.option("--comparator", "NAME", comparator,
                "For text keys: memcmp, reverse or ignore-case");
    line.option("--version-column", "COL", options.version_column,
                "Order the rows of one key by it, newest first");
  }

  std::string storage;
  std::string sort;
  std::string comparator;
};

}  // namespace zebra::cli
