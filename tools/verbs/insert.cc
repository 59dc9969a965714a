#include "tools/csv/csv_files.h"
#include "tools/interrupt.h"
#include "tools/io/output.h"
#include "tools/verbs/verbs.h"
#include "zebra/confirm.h"
#include "zebra/writer.h"

namespace zebra::cli {

namespace {

CommitResult insert(const std::string& table, const std::string& path, const std::string& name,
                    const CsvOptions& csv, const Options& options) {
  BasicTable::Writer writer(table, options);
  const CsvFiles files({path}, csv, writer.schema(), options.threads);
  TableInserter inserter =
      writer.is_sorted() ? writer.get_sorting_inserter(name) : writer.get_inserter(name);
  files.read(0, options.threads, [&](Batch batch) { inserter.insert(std::move(batch)); });
  files.tell_notes();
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
  line.argument("INPUT", path, "A CSV file, or - for standard input");
  line.required("--name", "NAME", name,
                "The part; of the inserts that share it, one counts; required");
  CsvFlags csv(line);
  line.threads(options);
  line.parse("zebra insert orders.zebra orders-3.csv --name part-3");

  defer_interrupts();
  CommitResult result = CommitResult::Superseded;
  try {
    result = insert(table, path, name, csv.options(), options);
  } catch (const InvalidState&) {
    // A straggler is too late to start, but its work is done if its name is in the table.
    if (!confirm_part(table, name, options)) throw;
  }
  print(result == CommitResult::Committed ? "committed\n" : "superseded\n");
  return kSuccess;
}

}  // namespace zebra::cli
