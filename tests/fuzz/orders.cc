#include "tests/fuzz/orders.h"

#include <fmt/core.h>

#include "format/column/check_column.h"
#include "tests/fuzz/targets.h"
#include "zebra/json.h"
#include "zebra/loader.h"
#include "zebra/scanner.h"

namespace zebra::fuzz {
namespace {

std::string order(size_t row) {
  std::string text = fmt::format(R"({{"id":"k{:03}","at":{},"n":{})", row / 2, row % 5, row * row);
  if (row % 7 != 0) {
    text += fmt::format(R"(,"price":"{}.25","ratio":{}.5,"ok":{},"day":"2024-02-{:02}")", row, row,
                        row % 3 == 0, 1 + row % 29);
    text += R"(,"seen":"2024-02-29 13:05:00.250Z","raw":"a\\x00b","pair":[1.5,null])";
  }
  if (row % 4 != 0) {
    text +=
        fmt::format(R"(,"place":{{"city":"Zürich {0}","x":{0}}},"tags":{{"a":"{0}","q{1}":"v"}})",
                    row % 9, row % 3);
  }
  if (row % 3 != 0) {
    text += fmt::format(R"(,"items":[{{"sku":"s{0}","sizes":[{0},2]}},null,{{"sizes":[]}}])", row);
    text += R"(,"counts":{"x":1,"y":null})";
  }
  return text + "}";
}

Batch order_rows(size_t first, size_t end) {
  std::vector<std::string> padded;
  std::vector<std::string_view> texts;
  padded.reserve(end - first);
  for (size_t row = first; row < end; ++row) {
    const std::string_view text = padded.emplace_back(order(row) + std::string(kJsonPadding, ' '));
    texts.push_back(text.substr(0, text.size() - kJsonPadding));
  }
  const Field row = {.type = {.id = TypeId::Record, .children = orders_schema().fields}};
  ParsedJson parsed = parse_json(row, texts, ColumnParser::Accept::Any, 1);
  if (!parsed.faults.empty()) expect(false, parsed.faults[0].problem);
  return {end - first, std::move(parsed.values.children)};
}

// A scan leaves it to verify to find stored text that is not UTF-8.
Type with_text_as_bytes(Type type) {
  if (type.id == TypeId::String) type.id = TypeId::Bytes;
  for (Field& child : type.children) child.type = with_text_as_bytes(std::move(child.type));
  return type;
}

}  // namespace

const Schema& orders_schema() {
  static const Schema schema = Schema::parse(
      "id:string, at:long, n:int, price:decimal(9,2), ratio:double, ok:bool, day:date, "
      "seen:timestamp(ms,UTC), raw:bytes, pair:list(float,2), place:record(city:string, x:int), "
      "tags:map(string), counts:map(long), items:list(record(sku:string, sizes:list(int)))");
  return schema;
}

Options options_in_memory() {
  return {.storage = std::make_shared<test::MemoryStorage>(), .threads = 1};
}

void write_orders(const std::string& path, const std::string& hint, const std::string& sort,
                  size_t rows, const Options& options) {
  BasicTable::Loader loader(path, orders_schema(), hint, sort, "", options);
  loader.insert(order_rows(0, rows / 2));
  TableInserter second = loader.get_inserter("part-1");
  second.insert(order_rows(rows / 2, rows));
  second.close();
  MetaBlockWriter notes = loader.create_meta_block("notes");
  notes.write("some notes");
  notes.close();
  loader.close();
}

const BasicTable::Reader& orders() {
  static const BasicTable::Reader reader = surely([] {
    Options options = options_in_memory();
    options.version_column = "at";
    write_orders("orders", kOrdersHint, "id", 24, options);
    return BasicTable::Reader("orders", options);
  });
  return reader;
}

std::string read_all(BatchStream stream) {
  const Field row = {.type = {.id = TypeId::Record, .children = stream.schema().fields}};
  std::string text;
  while (std::optional<Batch> batch = stream.next()) {
    const Column rows = {.length = batch->num_rows, .children = std::move(batch->columns)};
    surely([&] { check_column(with_text_as_bytes(row.type), rows, rows.length); });
    const Column lines = format_json(row, rows, 0, rows.length);
    for (size_t i = 0; i < lines.length; ++i) text.append(lines.text(i)) += '\n';
  }
  return text;
}

size_t scan_cells(const BasicTable::Reader& reader, const Scan& scan) {
  size_t count = 0;
  std::string bytes;
  for (Scanner scanner = reader.scanner(scan); const Result* result = scanner.next();) {
    for (const Cell& cell : result->cells) {
      bytes.assign(cell.row).append(cell.family).append(cell.qualifier).append(cell.value);
      ++count;
    }
  }
  return count;
}

}  // namespace zebra::fuzz
