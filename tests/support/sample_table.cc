#include "tests/support/sample_table.h"

#include <fmt/core.h>

#include <array>
#include <random>

#include "zebra/loader.h"
#include "zebra/reader.h"
#include "zebra/text.h"

namespace zebra::test {
namespace {

Type type_of(const SampleColumn& column) {
  return Schema::parse("x:" + column.type).fields[0].type;
}

Column to_column(const Type& type, const Cells& cells) {
  ColumnParser parser(type, ColumnParser::Accept::Any);
  for (const Cell& cell : cells) {
    const std::string padded = cell.value_or("") + std::string(ColumnParser::kPadding, ' ');
    const std::array texts = {cell ? std::string_view(padded).substr(0, cell->size())
                                   : std::string_view()};
    if (parser.append(texts) != 1) throw std::logic_error("not of its type: " + *cell);
  }
  return std::move(parser).finish();
}

void append_cells(const Type& type, const Column& column, Cells& cells) {
  for (size_t row = 0; row < column.length; ++row) {
    cells.push_back(column.is_null(row) ? Cell() : format_value(type, column, row));
  }
}

}  // namespace

std::vector<SampleColumn> sample_columns(size_t rows, double null_share) {
  std::mt19937_64 random(rows);
  const auto below = [&](uint64_t limit) { return random() % limit; };
  std::vector<SampleColumn> columns;
  const auto add = [&](const char* name, const char* type, const char* encoding, auto value_at) {
    SampleColumn column = {name, type, encoding};
    Cells texts;
    for (size_t row = 0; row < rows; ++row) {
      const bool is_null = !columns.empty() && std::bernoulli_distribution(null_share)(random);
      texts.push_back(is_null ? Cell() : fmt::format("{}", value_at(row)));
    }
    append_cells(type_of(column), to_column(type_of(column), texts), column.cells);
    columns.push_back(std::move(column));
  };
  const auto words = [&](size_t count) {
    constexpr std::array kWords = {"stripe",  "mane", "savanna", "herd",
                                   "grazing", "foal", "über",    "a"};
    std::string text;
    while (count-- > 0) text += fmt::format("{}{} ", kWords[below(8)], below(9));
    return text;
  };
  const auto noise = [&](size_t length) {
    std::string text;
    while (length-- > 0) text += fmt::format("\\x{:02X}", below(256));
    return text;
  };
  const auto scattered = [](size_t row, uint64_t limit) {
    return (row * row * 0x9E3779B97F4A7C15 >> 32) % limit;
  };

  add("row", "long", "frame", [](size_t row) { return row; });
  add("same", "int", "constant", [](size_t) { return -7; });
  add("flag", "bool", "frame", [&](size_t) { return below(2) == 0; });
  add("runs", "int16", "frame", [&](size_t row) { return scattered(row / 40, 1000); });
  add("outliers", "int", "frame",
      [&](size_t) { return below(50) == 0 ? below(1 << 30) : below(3000); });
  add("steps", "uint64", "frame", [&](size_t) { return UINT64_MAX - 1000 * below(1 << 20); });
  add("wide", "long", "frame", [&](size_t) { return static_cast<int64_t>(random()); });
  add("price", "decimal(12,2)", "frame",
      [&](size_t) { return fmt::format("-{}.25", below(90000)); });
  add("huge", "decimal(38,0)", "words",
      [&](size_t) { return fmt::format("{}{:012}", random(), below(999)); });
  add("few", "long", "dictionary", [&](size_t) { return scattered(below(20), uint64_t{1} << 31); });
  add("decimals", "double", "alp", [&](size_t) {
    return below(100) == 0 ? (below(2) == 0 ? "nan" : "-0.0")
                           : fmt::format("{}.{:02}", below(5000), below(100));
  });
  add("singles", "float", "alp",
      [&](size_t) { return fmt::format("{}.{}", below(5000), below(10)); });
  add("noise", "double", "float bits", [&](size_t) { return std::normal_distribution()(random); });
  add("widened", "double", "float bits",
      [&](size_t) { return double{std::normal_distribution<float>()(random)}; });
  add("tiny", "float", "float bits",
      [&](size_t) { return std::normal_distribution<float>(0, 1e-20F)(random); });
  add("start", "int", "frame", [&](size_t row) { return scattered(row, 1 << 20); });
  add("finish", "int", "frame", [&](size_t row) { return scattered(row, 1 << 20) + below(8); });
  add("code", "string", "dictionary",
      [&](size_t row) { return fmt::format("{:03}", scattered(row, 199)); });
  add("name", "string", "dictionary",
      [&](size_t row) { return std::string(scattered(row, 199) % 90, 'n') + "ame"; });
  add("grade", "string", "dictionary", [&](size_t) { return "ABCDE"[below(5)]; });
  add("kind", "string", "dictionary", [&](size_t) { return below(9) == 0 ? "" : words(1); });
  add("skewed", "string", "dictionary",
      [&](size_t) { return below(below(4) == 0 ? 128 : 4) * 37 % 128; });
  add("text", "string", "symbols", [&](size_t) { return words(below(12)); });
  add("path", "string", "prefix+", [&](size_t row) {
    return fmt::format("https://example.org/{}/{:06}", scattered(row / 50, 1'000'000'000), row);
  });
  add("blob", "bytes", "plain", [&](size_t) { return noise(below(40)); });
  add("uuid", "bytes(16)", "plain", [&](size_t) { return noise(16); });
  return columns;
}

void write_sample(const std::string& path, const std::vector<SampleColumn>& columns,
                  const std::string& hint, const Options& options) {
  Schema schema;
  Batch batch = {.num_rows = columns[0].cells.size()};
  for (const SampleColumn& column : columns) {
    schema.fields.push_back({column.name, type_of(column)});
    batch.columns.push_back(to_column(type_of(column), column.cells));
  }
  BasicTable::Loader loader(path, schema, hint, options);
  loader.insert(std::move(batch));
  loader.close();
}

std::vector<Cells> read_cells(const std::string& path, const Scan& scan, const Options& options) {
  BatchStream stream = BasicTable::Reader(path, options).read(scan);
  const std::vector<Field>& fields = stream.schema().fields;
  std::vector<Cells> columns(fields.size());
  while (const std::optional<Batch> batch = stream.next()) {
    for (size_t i = 0; i < fields.size(); ++i)
      append_cells(fields[i].type, batch->columns[i], columns[i]);
  }
  return columns;
}

}  // namespace zebra::test
