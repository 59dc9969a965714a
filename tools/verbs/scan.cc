#include <fmt/core.h>

#include <algorithm>

#include "tools/flags/cell_flags.h"
#include "tools/flags/key_flags.h"
#include "tools/flags/table_arguments.h"
#include "tools/io/output.h"
#include "tools/output/cell_lines.h"
#include "tools/verbs/verbs.h"
#include "zebra/reader.h"
#include "zebra/tasks.h"

namespace zebra::cli {
namespace {

constexpr size_t kMostTasks = 64;

// Returns the number of rows. If the scan fails, those before the fault are written first.
uint64_t write_cells(Scanner& scanner, Buffer (*lines_of)(const Results&), size_t threads,
                     Output& output) {
  OrderedTasks<Buffer> tasks(threads);
  const auto write_until = [&](size_t waiting) {
    while (tasks.size() > waiting) {
      const Buffer lines = tasks.pop();
      output.write({lines.as<char>(), lines.size()});
    }
  };
  const auto next = [&] {
    try {
      return scanner.next_results();
    } catch (const Error&) {
      write_until(0);
      throw;
    }
  };
  uint64_t rows = 0;
  for (Results results = next(); !results.empty(); results = next()) {
    rows += results.size();
    tasks.push([lines_of, results] { return lines_of(results); });
    write_until(std::min(2 * tasks.threads(), kMostTasks));
  }
  write_until(0);
  return rows;
}

}  // namespace

ExitCode run_scan(CommandLine& line) {
  std::vector<std::string> tables;
  std::string path;
  std::string format = "shell";
  Scan scan;
  Options options;
  line.arguments("TABLE", tables, kTablesHelp);
  CellFlags cells(line, "--columns");
  line.option("--where", "CONDITION", scan.where, "Only stored rows that meet an SQL condition");
  KeyRangeFlags range(line);
  line.number("-n,--limit", scan.limit, "At most N rows");
  line.choice("--format", {"shell", "jsonl"}, format,
              "As the HBase shell prints, or a cell a line");
  line.option("-o,--output", "FILE", path, "Write FILE, whole or not at all");
  line.threads(options);
  line.parse("zebra scan users.zebra --columns info:name --filter \"PrefixFilter('u1')\"");

  const BasicTable::Reader reader = open_tables(tables, options);
  range.apply_as_row_keys(reader, scan);
  cells.apply(reader, scan);
  Scanner scanner = reader.scanner(scan);
  Output output(path, reader.paths());
  if (format == "jsonl") {
    write_cells(scanner, json_lines, options.threads, output);
  } else {
    output.write(shell_header());
    output.write(
        fmt::format("{} row(s)\n", write_cells(scanner, shell_lines, options.threads, output)));
  }
  output.finish();
  return kSuccess;
}

}  // namespace zebra::cli
