// An input is a byte of flags, and then a file. What is imported must come back from its export.

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "format/column/check_column.h"
#include "tests/fuzz/targets.h"
#include "tools/csv/chunk_reader.h"
#include "tools/input/input_format.h"
#include "tools/output/row_format.h"

namespace zebra::fuzz {
namespace {

using namespace cli;

enum Flags : uint8_t {
  kSchema = 1,
  kRejects = 2,
  kNoHeader = 4,
  kLocal = 8,
  kSkips = 16,
  kNulls = 32,
  kNoQuotes = 64,
  kTrim = 128,
};

Input input_of(std::string_view text) {
  static const int descriptor = memfd_create("input", 0);
  static Progress progress;
  expect(ftruncate(descriptor, 0) == 0 &&
             pwrite(descriptor, text.data(), text.size(), 0) == std::ssize(text),
         "cannot store the input");
  return {fmt::format("/proc/self/fd/{}", descriptor), "", progress};
}

struct Exported {
  Schema schema;
  std::string text;
};

Exported import_and_export(std::string_view format, std::string_view text,
                           const InputOptions& options) {
  const std::unique_ptr<InputFiles> files =
      std::ranges::find(input_formats(), format, &InputFormat::name)
          ->open({input_of(text)}, options);
  const auto read = [&] {
    const Schema& schema = files->schema();
    const RowFormat rows(schema, {.json = format != "csv"});
    Exported exported{schema, rows.header()};
    files->read(0, 1, [&](const Batch& batch) {
      for (size_t i = 0; i < schema.fields.size(); ++i) {
        surely([&] { check_column(schema.fields[i].type, batch.columns[i], batch.num_rows); });
      }
      exported.text += text_of(rows.lines(batch, 0, batch.num_rows));
    });
    files->notes();
    return exported;
  };
  try {
    return read();
  } catch (const Misfit&) {
    files->settle_types();
    return read();
  }
}

CsvOptions csv_options(uint8_t flags) {
  CsvOptions csv = {.trim = (flags & kTrim) != 0, .has_quotes = (flags & kNoQuotes) == 0};
  if ((flags & kNulls) != 0) csv.nulls = {"NA", ""};
  if ((flags & kLocal) != 0) {
    csv.decimal_mark = ",";
    csv.date_order = "dmy";
    csv.first_year = 1950;
  }
  if ((flags & kSkips) != 0) {
    csv.skip_first = csv.skip_last = 1;
    csv.header = csv.skip_empty = true;
  } else if ((flags & kNoHeader) != 0) {
    csv.header = false;
  }
  return csv;
}

void run_file(std::string_view format, std::string_view input, const char* schema) {
  if (input.empty()) return;
  const auto flags = static_cast<uint8_t>(input[0]);
  InputOptions options = {.csv = csv_options(flags), .threads = 1};
  if ((flags & kSchema) != 0) options.schema = Schema::parse(schema);
  std::optional<Rejects> rejects;
  if ((flags & kRejects) != 0) {
    const std::string never_finished = std::filesystem::temp_directory_path() / "zebra-rejects";
    options.rejects = &rejects.emplace(never_finished, std::vector<std::string>());
  }
  const Exported first = import_and_export(format, input.substr(1), options);
  if (first.text.empty()) return;
  const Exported second = surely([&] {
    return import_and_export(format == "csv" ? "csv" : "jsonl", first.text,
                             {.schema = first.schema, .threads = 1});
  });
  if (first.text != second.text) expect(false, first.text + "came back as\n" + second.text);
}

Seeds with_flags(std::initializer_list<std::pair<int, std::string>> files) {
  Seeds seeds;
  for (const auto& [flags, text] : files) seeds.push_back(static_cast<char>(flags) + text);
  return seeds;
}

}  // namespace

void run_csv(std::string_view input) {
  run_file("csv", input,
           "a:int NOT NULL, b:decimal(9,2), c:timestamp(ms), d:bytes, e:list(string)");
}

Seeds csv_seeds() {
  const std::string typed = "a,b,c,d,e\n1,2.5,2024-02-29 13:05,\\x00,\"[\"\"x\"\"]\"\n2,,,\"\",\n";
  return with_flags({
      {0, "id,name,price,day,ok\r\n1,\"Zoë \"\"Z\"\"\n\",2.5,2024-02-13,true\r\n2,,,,FALSE\r\n"},
      {0, "\xEF\xBB\xBFsep=;\nTitle;;\n\na;a;\n1.234,5;13.2.2024 1:05 PM;\n0,5;1.3.2024;\n"},
      {0, "# note\nx\ty\tz\n0.30000000000000004\t1e-7\t13:05:00.25\nnan\t$5\t\nTotal\t(3)\t\n"},
      {0, "\"a\",\"b\"\n\"\",\"9007199254740993\"\n\"x\",\"0.5\"\n"},
      {0, "v\n2024-02-29T13:05:00+01:00\n\n2024-03-01 00:00:00.123456789Z\n"},
      {kSchema, typed},
      {kSchema | kRejects, typed + "x,,,,\n3\n4,,,\xFF,\n"},
      {kLocal | kNulls | kTrim, "a| b\n1/2/24| NA\nFeb 3, 2024 | 1.000\n"},
      {kSkips | kNoQuotes, "a,b\nkg,m\n1,\"\n,\nend\n"},
      {kNoHeader, "1,x\n2,y\n"},
  });
}

void run_json(std::string_view input) {
  run_file("jsonl", input, "a:int NOT NULL, b:record(c:date, d:list(double)), m:map(bytes)");
}

Seeds json_seeds() {
  const std::string typed =
      R"({"a":1,"b":{"c":"2024-02-29","d":[1.5,null,"nan"]},"m":{"k":"\\x00"}})";
  return with_flags({
      {0,
       typed + "\n" + R"({"a":12345678901234567890,"e":"\u00e9\n\ud83e\udd93","f":[[],[true]]})"},
      {0, R"([{"a":[1,"x",{}],"m":{"k":1,"k":2}}, {"a":null,"z":-1e-7}])"},
      {kSchema, typed},
      {kSchema | kRejects, typed + "\n{\"a\":null}\n{\"a\":\n[1]\n"},
  });
}

void run_cells(std::string_view input) {
  run_file("cells", input, "row:bytes, timestamp:long, cf:map(bytes)");
}

Seeds cells_seeds() {
  return with_flags({
      {0, R"({"row":"r\\x00","family":"cf","qualifier":"q","timestamp":5,"value":"v"})"
          "\n"
          R"({"row":"r\\x00","family":"other","qualifier":"","timestamp":4,"value":""})"},
  });
}

}  // namespace zebra::fuzz
