#include "zebra/merge.h"

#include "tools/verbs/verbs.h"
#include "tools/verbs/watch.h"
#include "zebra/error.h"

namespace zebra::cli {

ExitCode run_merge(CommandLine& line) {
  std::vector<std::string> paths;
  MergeOptions how;
  Options options;
  line.arguments("TABLE", paths, "Closed tables or globs, oldest first, and then the new table");
  line.option("--storage", "HINT", how.storage_hint, "Column groups in place of the tables' own");
  line.threads(options);
  line.parse("zebra merge orders.zebra today.zebra orders-new.zebra");
  if (paths.size() < 2) throw InvalidArgument("merge takes the tables to read, and then a new one");
  const std::string target = std::move(paths.back());
  paths.pop_back();
  const BasicTable::Reader tables(paths, options);
  Watch watch("merging");
  how.on_progress = watch.callback();
  merge_tables(tables, target, how);
  return kSuccess;
}

}  // namespace zebra::cli
