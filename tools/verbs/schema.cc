#include "tools/csv/csv_files.h"
#include "tools/io/output.h"
#include "tools/verbs/verbs.h"

namespace zebra::cli {

ExitCode run_schema(CommandLine& line) {
  std::vector<std::string> paths;
  Options options;
  line.arguments("INPUT", paths, "CSV files, or - for standard input");
  CsvFlags csv(line);
  line.threads(options);
  line.parse("zebra create orders.zebra --schema \"$(zebra schema orders-*.csv)\"");
  CsvFiles files(paths, csv.options(), std::nullopt, options.threads);
  files.settle_types();
  files.tell_notes();
  const std::string schema = files.schema().to_string();
  print((prints_to_terminal() ? printable(schema) : schema) + "\n");
  return kSuccess;
}

}  // namespace zebra::cli
