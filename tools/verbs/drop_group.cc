#include "tools/verbs/verbs.h"
#include "zebra/basic_table.h"

namespace zebra::cli {

ExitCode run_drop_group(CommandLine& line) {
  std::string table;
  std::string group;
  line.argument("TABLE", table, "A closed table");
  line.argument("GROUP", group, "The column group, as zebra info names it");
  line.parse("zebra drop-group visits.zebra personal");
  BasicTable::drop_group(table, group);
  return kSuccess;
}

}  // namespace zebra::cli
