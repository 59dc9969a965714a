#include <algorithm>
#include <array>
#include <memory>

#include "tools/flags/scan_flags.h"
#include "tools/flags/table_arguments.h"
#include "tools/io/output.h"
#include "tools/io/source.h"
#include "tools/output/row_format.h"
#include "tools/progress.h"
#include "tools/verbs/verbs.h"
#include "zebra/explain.h"
#include "zebra/reader.h"
#include "zebra/tasks.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr size_t kBytesPerTask = size_t{256} << 10;
constexpr size_t kBytesPerColumn = 768;  // A task pays a fixed price for each column.
constexpr size_t kMostTasks = 64;

constexpr auto kJsonEndings = std::to_array<std::string_view>({".jsonl", ".ndjson", ".json"});
constexpr auto kArrowEndings =
    std::to_array<std::string_view>({".arrow", ".feather", ".ipc", ".orc", ".parquet", ".pq"});
constexpr auto kForeignEndings = std::to_array<std::string_view>(
    {".7z",  ".avro", ".br",  ".bz2",  ".db",  ".gz", ".html",  ".lz4", ".ods", ".sqlite", ".tar",
     ".tgz", ".tsv",  ".xls", ".xlsx", ".xml", ".xz", ".zebra", ".zip", ".zst", ".zstd"});

std::string format_by_ending(const std::string& path) {
  const std::string ending = ending_of(path);
  if (std::ranges::count(kArrowEndings, ending) != 0) {
    throw InvalidArgument("export writes text; zebra-convert TABLE " + printable(path) +
                          ", of the Python package zebra-table, writes that format");
  }
  if (std::ranges::count(kForeignEndings, ending) != 0) {
    throw InvalidArgument("export writes plain CSV or JSON Lines, not " + ending +
                          "; to write one of them to " + printable(path) + ", give --format");
  }
  return std::ranges::count(kJsonEndings, ending) != 0 ? "jsonl" : "csv";
}

size_t rows_per_task(const Batch& batch) {
  size_t bytes = 0;
  for (const Column& column : batch.columns) bytes += column.values.size() + 4 * batch.num_rows;
  const size_t rows =
      batch.num_rows * std::max(kBytesPerTask, kBytesPerColumn * batch.columns.size()) / bytes + 1;
  return rows < RowFormat::kTileRows ? rows : rows - rows % RowFormat::kTileRows;
}

// 0 if that is not known.
uint64_t rows_foreseen(const BasicTable::Reader& reader, const Scan& scan) {
  const bool picks = !scan.where.empty() || scan.filter || scan.start || scan.stop || scan.latest;
  return picks ? 0 : std::min(reader.num_rows(), scan.limit.value_or(UINT64_MAX));
}

void write_rows(BatchStream& stream, const RowFormat& format, size_t threads, Output& output,
                Progress& progress) {
  OrderedTasks<Buffer> tasks(threads);
  const size_t window = std::min(4 * tasks.threads(), kMostTasks);
  while (std::optional<Batch> next = stream.next()) {
    const auto batch = std::make_shared<const Batch>(std::move(*next));
    const size_t step = rows_per_task(*batch);
    for (size_t begin = 0; begin < batch->num_rows; begin += step) {
      const size_t end = std::min(begin + step, batch->num_rows);
      tasks.push([&format, batch, begin, end] { return format.lines(*batch, begin, end); });
      progress.add(end - begin);
      if (tasks.size() >= window) output.write(text_of(tasks.pop()));
    }
  }
  while (!tasks.empty()) output.write(text_of(tasks.pop()));
}

}  // namespace

ExitCode run_export(CommandLine& line) {
  std::vector<std::string> tables;
  std::string path;
  std::string format;
  bool explain = false;
  RowStyle style;
  Options options;
  line.arguments("TABLE", tables, kTablesHelp);
  ScanFlags flags(line, "At most N rows");
  line.choice("--format", {"csv", "jsonl"}, format,
              "By default as FILE's ending says, or else csv");
  line.flag("--explain", explain, "Print what is read and what is skipped, and no rows");
  line.flag("--spreadsheet", style.spreadsheet, "Write CSV in which a spreadsheet runs no formula");
  line.option("-o,--output", "FILE", path, "Write FILE, whole or not at all");
  line.threads(options);
  line.parse("zebra export orders.zebra --columns id,price --where 'price > 20' -o dear.csv");
  style.json = (format.empty() ? format_by_ending(path) : format) == "jsonl";
  if (style.json && style.spreadsheet) throw InvalidArgument("--spreadsheet is only for CSV");

  const BasicTable::Reader reader = open_tables(tables, options);
  const Scan scan = flags.scan(reader);
  Output output(path, reader.paths());
  if (explain) {
    output.write(reader.explain(scan).to_string());
    output.finish();
    return kSuccess;
  }
  BatchStream stream = reader.read(scan);
  style.terminal = output.is_terminal();
  const RowFormat rows(stream.schema(), style);
  output.write(rows.header());
  Progress progress;
  if (!output.may_reach_screen()) progress.start("exporting", rows_foreseen(reader, scan));
  write_rows(stream, rows, options.threads, output, progress);
  output.finish();
  return kSuccess;
}

}  // namespace zebra::cli
