#include "tools/verbs/verbs.h"
#include "zebra/basic_table.h"
#include "zebra/text.h"

namespace zebra::cli {

ExitCode run_drop_part(CommandLine& line) {
  std::string table;
  std::string name;
  line.argument("TABLE", table, "An open table");
  line.argument("NAME", name, "The part, which can then be inserted anew");
  line.parse("zebra drop-part orders.zebra part-3");
  if (!BasicTable::drop_part(table, name)) {
    throw InvalidState(printable(table) + " has no part " + quoted_for_message(name));
  }
  return kSuccess;
}

}  // namespace zebra::cli
