#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/command_line.h"
#include "tools/verbs/cell_flags.h"
#include "tools/verbs/key_flags.h"
#include "zebra/error.h"
#include "zebra/options.h"
#include "zebra/scan.h"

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

constexpr const char* kTablesHelp = "Closed tables or globs; several are read as one";

inline BasicTable::Reader open_tables(const std::vector<std::string>& paths,
                                      const Options& options) {
  return paths.size() == 1 ? BasicTable::Reader(paths[0], options)
                           : BasicTable::Reader(paths, options);
}

// The flags of the verbs that read rows.
class ScanFlags {
 public:
  ScanFlags(CommandLine& line, const char* limit_help) : range_(line), cells_(line, "--cells") {
    line.option("--columns", "NAMES", columns_, "Only these columns, as in 'id, \"unit price\"'");
    line.option("--where", "CONDITION", scan_.where, "Only the rows that meet an SQL condition");
    line.number("-n,--limit", scan_.limit, limit_help);
    line.flag("--latest", scan_.latest, "One row a key, with the newest value of each cell");
    line.flag("--row-id", scan_.row_id, "Put each row's position first, as row_id");
  }

  Scan scan(const BasicTable::Reader& reader) const {
    Scan scan = scan_;
    range_.apply(reader, scan);
    cells_.apply(reader, scan);
    if (columns_) scan.columns = parse_projection(*columns_);
    if (scan.columns && scan.columns->empty()) throw InvalidArgument("--columns names no column");
    return scan;
  }

 private:
  KeyRangeFlags range_;
  CellFlags cells_;
  std::optional<std::string> columns_;
  Scan scan_;
};

}  // namespace zebra::cli
