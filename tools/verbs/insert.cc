#include <fmt/core.h>

#include "tools/input/open_inputs.h"
#include "tools/interrupt.h"
#include "tools/io/interruptible_storage.h"
#include "tools/io/output.h"
#include "tools/verbs/verbs.h"
#include "zebra/confirm.h"
#include "zebra/text.h"
#include "zebra/writer.h"

namespace zebra::cli {

namespace {

CommitResult insert(const std::string& table, const std::string& path, const std::string& name,
                    const InputFlags& flags, const Options& options) {
  BasicTable::Writer writer(table, options);
  InputOptions how{.schema = writer.schema(), .threads = options.threads};
  if (const std::optional<SortInfo>& order = writer.sort_info()) {
    how.settings = {.sort = order->to_string(),
                    .comparator = order->comparator,
                    .version_column = order->version_column};
  }
  TableSettings needed = how.settings;
  OpenInputs inputs({path}, table, flags, how);
  inputs.files().complete(needed);
  if (needed.version_column != how.settings.version_column) {
    throw InvalidArgument(
        fmt::format("this format needs a table that was created with --sort {} --version-column {}",
                    printable(needed.sort), quoted_for_message(needed.version_column)));
  }
  TableInserter inserter =
      writer.is_sorted() ? writer.get_sorting_inserter(name) : writer.get_inserter(name);
  inputs.start_pass("inserting");
  inputs.read(0, options.threads, [&](Batch batch) { inserter.insert(std::move(batch)); });
  inputs.finish();
  check_interrupt();
  return inserter.close();
}

}  // namespace

ExitCode run_insert(CommandLine& line) {
  std::string table;
  std::string path;
  std::string name;
  Options options;
  line.argument("TABLE", table, "An open table");
  line.argument("INPUT", path, "A file, or - for standard input");
  line.required("--name", "NAME", name,
                "The part; of the inserts that share it, one counts; required");
  InputFlags flags(line);
  line.threads(options);
  line.parse("zebra insert orders.zebra orders-3.csv --name part-3");

  make_interruptible(table, options);
  CommitResult result = CommitResult::Superseded;
  try {
    result = insert(table, path, name, flags, options);
  } catch (const InvalidState&) {
    // A straggler is too late to start, but its work is done if its name is in the table.
    if (!confirm_part(table, name, options)) throw;
  }
  print(result == CommitResult::Committed ? "committed\n" : "superseded\n");
  return kSuccess;
}

}  // namespace zebra::cli
