#include "tools/verbs/verbs.h"
#include "zebra/basic_table.h"

namespace zebra::cli {

ExitCode run_drop(CommandLine& line) {
  std::string table;
  line.argument("TABLE", table, "A table, open, closed or damaged; other files in it stay");
  line.parse("zebra drop orders.zebra");
  if (!BasicTable::drop(table)) tell("note: there is no table at " + table);
  return kSuccess;
}

}  // namespace zebra::cli
