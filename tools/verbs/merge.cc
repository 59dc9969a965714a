#include "zebra/merge.h"

#include <filesystem>

#include "tools/verbs/verbs.h"
#include "tools/watch.h"
#include "zebra/error.h"
#include "zebra/glob.h"

namespace zebra::cli {
namespace {

// A glob such as days/* also matches what a killed merge into days/all has left there.
bool is_unfinished_target(const std::string& path, const std::string& target) {
  if (std::error_code absent; !std::filesystem::equivalent(path, target, absent)) return false;
  try {
    BasicTable::status(path);
    return false;
  } catch (const InvalidState&) {
    return true;
  }
}

}  // namespace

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
  paths = expand_globs(paths);
  std::erase_if(paths, [&](const std::string& path) { return is_unfinished_target(path, target); });
  const BasicTable::Reader tables(paths, options);
  Watch watch("merging");
  how.on_progress = watch.callback();
  merge_tables(tables, target, how);
  return kSuccess;
}

}  // namespace zebra::cli
