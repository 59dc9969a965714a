#include "tools/flags/scan_flags.h"
#include "tools/flags/table_arguments.h"
#include "tools/io/output.h"
#include "tools/output/grid.h"
#include "tools/verbs/verbs.h"
#include "zebra/reader.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr uint64_t kDefaultRows = 10;
constexpr size_t kWidestCell = 48;

// Text that could be taken for a null is shown in quotes.
std::string cell(const Type& type, const Column& column, size_t row) {
  const std::string text = format_value(type, column, row);
  return !column.is_null(row) && (text.empty() || text == "null") ? '"' + text + '"' : text;
}

}  // namespace

ExitCode run_head(CommandLine& line) {
  std::vector<std::string> tables;
  Options options;
  line.arguments("TABLE", tables, kTablesHelp);
  ScanFlags flags(line, "Show N rows; by default 10");
  line.threads(options);
  line.parse("zebra head orders.zebra -n 5 --where \"item LIKE 'tea%'\"");
  const BasicTable::Reader reader = open_tables(tables, options);
  Scan scan = flags.scan(reader);
  scan.limit = scan.limit.value_or(kDefaultRows);

  BatchStream stream = reader.read(scan);
  const std::vector<Field>& fields = stream.schema().fields;
  std::string alignments;
  std::vector<std::string> names;
  std::vector<std::string> types;
  for (const Field& field : fields) {
    alignments += field.type.id >= TypeId::Int8 && field.type.id <= TypeId::Decimal ? 'r' : 'l';
    names.push_back(field.name);
    types.push_back(field.type.to_string());
  }
  Grid grid(alignments, kWidestCell);
  grid.add(names);
  grid.add(types);
  grid.add_rule();
  std::vector<std::string> cells(fields.size());
  while (const std::optional<Batch> batch = stream.next()) {
    for (size_t row = 0; row < batch->num_rows; ++row) {
      for (size_t i = 0; i < cells.size(); ++i)
        cells[i] = cell(fields[i].type, batch->columns[i], row);
      grid.add(cells);
    }
  }
  print(grid.to_string());
  return kSuccess;
}

}  // namespace zebra::cli
