#pragma once

#include "tools/command_line.h"
#include "tools/flags/cell_flags.h"
#include "tools/flags/columns_flag.h"
#include "tools/flags/key_flags.h"
#include "zebra/scan.h"

namespace zebra::cli {

// The flags of the verbs that read rows.
class ScanFlags {
 public:
  ScanFlags(CommandLine& line, const char* limit_help)
      : range_(line), cells_(line, "--cells"), columns_(line) {
    line.option("--where", "CONDITION", scan_.where, "Only the rows that meet an SQL condition");
    line.number("-n,--limit", scan_.limit, limit_help);
    line.flag("--latest", scan_.latest, "One row a key, with the newest value of each cell");
    line.flag("--row-id", scan_.row_id, "Put each row's position first, as row_id");
  }

  Scan scan(const BasicTable::Reader& reader) const {
    Scan scan = scan_;
    range_.apply(reader, scan);
    cells_.apply(reader, scan);
    scan.columns = columns_.projection();
    return scan;
  }

 private:
  KeyRangeFlags range_;
  CellFlags cells_;
  ColumnsFlag columns_;
  Scan scan_;
};

}  // namespace zebra::cli
