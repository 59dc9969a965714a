#include "tools/flags/columns_flag.h"
#include "tools/flags/key_flags.h"
#include "tools/io/output.h"
#include "tools/io/source.h"
#include "tools/output/row_format.h"
#include "tools/verbs/verbs.h"
#include "zebra/reader.h"
#include "zebra/text.h"

namespace zebra::cli {

ExitCode run_get(CommandLine& line) {
  std::string table;
  std::vector<std::string> values;
  std::string format = "csv";
  bool is_row_key = false;
  Get get;
  line.argument("TABLE", table, "A closed table, or a glob");
  line.arguments("KEY", values, "A value for each sort column, or for the first ones");
  line.flag("--row-key", is_row_key, "KEY is a row key, as scan shows it");
  ColumnsFlag columns(line);
  line.flag("--latest", get.latest, "One row a key, with the newest value of each cell");
  line.flag("--row-id", get.row_id, "Put each row's position first, as row_id");
  line.choice("--format", {"csv", "jsonl"}, format, "By default csv");
  line.parse("zebra get weather.zebra Oslo 2026-01-31 --format jsonl");
  get.columns = columns.projection();
  if (is_row_key && values.size() != 1) throw InvalidArgument("--row-key takes one KEY");

  const BasicTable::Reader reader(table);
  const Lookup lookup = reader.lookup(get);
  const Batch rows = lookup.get(
      is_row_key ? Key::from_bytes(std::string(parse_value({TypeId::Bytes}, values[0]).text(0)))
                 : parse_key(reader, values));
  Output output("", reader.paths());
  const RowFormat lines(lookup.schema(),
                        {.json = format == "jsonl", .terminal = output.is_terminal()});
  output.write(lines.header());
  if (rows.num_rows != 0) output.write(text_of(lines.lines(rows, 0, rows.num_rows)));
  output.finish();
  if (rows.num_rows == 0) tell("no row has that key");
  if (rows.num_rows == 0 && !is_row_key && values.size() == 1 &&
      values[0].find(',') != std::string::npos && reader.sort_info() &&
      reader.sort_info()->columns.size() > 1) {
    tell("give the value of each sort column as an argument of its own");
  }
  return kSuccess;
}

}  // namespace zebra::cli
