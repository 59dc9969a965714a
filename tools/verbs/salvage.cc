#include "zebra/salvage.h"

#include <fmt/core.h>

#include "tools/output/amounts.h"
#include "tools/verbs/verbs.h"
#include "tools/watch.h"
#include "zebra/text.h"

namespace zebra::cli {

ExitCode run_salvage(CommandLine& line) {
  std::string table;
  std::string target;
  SalvageOptions how;
  Options options;
  line.argument("TABLE", table, "A closed table, which stays as it is");
  line.argument("NEW", target, "The new table");
  line.flag("--leave-open", how.leave_open,
            "Copy whole parts only, and leave NEW open for the others to be inserted again");
  line.threads(options);
  line.parse("zebra salvage orders.zebra rescued.zebra");
  Watch watch("salvaging");
  how.on_progress = watch.callback();
  const Salvage result = salvage_table(table, target, how, options);
  for (const std::string& loss : result.losses) tell(loss);
  tell(fmt::format("{} has {}; {} lost", printable(target), counted(result.rows_kept, "row"),
                   with_commas(result.rows_lost)));
  if (how.leave_open) {
    for (const std::string& part : result.damaged_parts) {
      tell(fmt::format("insert the part {} again", quoted_for_message(part)));
    }
    tell(printable(target) + " is open, and is left for you to close");
  }
  return result.losses.empty() ? kSuccess : kFailed;
}

}  // namespace zebra::cli
