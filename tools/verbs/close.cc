#include "tools/io/interruptible_storage.h"
#include "tools/verbs/verbs.h"
#include "zebra/basic_table.h"

namespace zebra::cli {

ExitCode run_close(CommandLine& line) {
  std::string table;
  CloseOptions how;
  Options options;
  line.argument("TABLE", table, "A table; closing it again does no harm");
  line.number("--expect", how.expected.count, "Fail unless exactly N parts are committed");
  line.repeated("--expect-name", "NAME", how.expected.names,
                "Fail unless exactly these parts are committed; may be repeated");
  line.flag("--merge", how.merge, "Merge the parts of a sorted table where their keys overlap");
  line.threads(options);
  line.parse("zebra close orders.zebra --expect 8");
  Progress progress;
  uint64_t bytes = 0;
  if (how.merge) {
    for (const InserterStatus& part : BasicTable::status(table).inserters) bytes += part.bytes;
  }
  progress.start("closing", bytes);
  make_interruptible(table, options, &progress);
  BasicTable::close(table, how, options);
  return kSuccess;
}

}  // namespace zebra::cli
