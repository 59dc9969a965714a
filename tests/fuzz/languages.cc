// An input is a text in one of the little languages. Each is put to use, and printed if it can be.

#include <algorithm>

#include "meta/syntax/sort_spec.h"
#include "tests/fuzz/orders.h"
#include "tests/fuzz/targets.h"
#include "zebra/filter.h"
#include "zebra/text.h"

namespace zebra::fuzz {
namespace {

ptrdiff_t count_rows(const std::string& where) {
  const Scan scan = {.columns = {{"n"}}, .where = where};
  return std::ranges::count(read_all(orders().read(scan)), '\n');
}

std::string write_and_read(const std::string& hint, const std::string& sort, const Scan& scan) {
  const Options options = options_in_memory();
  write_orders("t", hint, sort, 6, options);
  return surely([&] {
    const BasicTable::Reader reader("t", options);
    expect(reader.verify().empty(), "a new table is damaged");
    scan_cells(reader, {});
    return read_all(reader.read(scan));
  });
}

}  // namespace

void run_schema(std::string_view input) {
  const Schema schema = Schema::parse(input);
  expect(surely([&] { return Schema::parse(schema.to_string()); }) == schema, schema.to_string());
}

Seeds schema_seeds() {
  return {orders_schema().to_string(), "a, \"b \"\"c\"\"\":uint8 NOT NULL, d:bytes(16), e:null",
          "t:timestamp(ns,\"Asia/Tokyo\"), u:time(us), v:duration(s), w:float16, m:map(int, "
          "list(date))"};
}

// A type, a line end, and a value.
void run_value(std::string_view input) {
  const size_t end = std::min(input.find('\n'), input.size());
  const Type type = Schema::parse("v:" + std::string(input.substr(0, end))).fields[0].type;
  const Column value = parse_value(type, input.substr(std::min(end + 1, input.size())));
  const std::string text = format_value(type, value, 0);
  if (value.is_null(0)) return;
  expect(format_value(type, surely([&] { return parse_value(type, text); }), 0) == text, text);
}

Seeds value_seeds() {
  return {
      "long\n-1e3",
      "double\n1.2345678901234567e-07",
      "float16\n0.1",
      "decimal(38,10)\n-12.5",
      "date\n-0001-02-28",
      "time(ns)\n23:59:59.5",
      "timestamp(us,UTC)\n2024-02-29T13:05+05:30",
      "duration(ms)\nP1DT2H3M4.5S",
      "bytes(2)\n\\x00a",
      "bool\nTRUE",
      "record(a:list(int), m:map(date, string))\n{\"a\":[1,null],\"m\":{\"2024-02-29\":\"x\"}}"};
}

void run_hint(std::string_view input) {
  static const std::string plain = write_and_read("", "", {});
  expect(write_and_read(std::string(input), "", {}) == plain, "the hint changes the rows");
}

Seeds hint_seeds() {
  return {kOrdersHint,
          "[id, place.x] SECURE BY perm:640 COMPRESS BY lz4; AS \"the rest\" VERSIONS 1",
          "[tags#{a|q1}, counts#{y}] COMPRESS BY gz; [place.city] SERIALIZE BY pig"};
}

void run_sort(std::string_view input) {
  const auto parse = [](std::string_view text) {
    return parse_sort(text, "", "", orders_schema());
  };
  const std::optional<SortInfo> sort = parse(input);
  if (!sort) return;
  expect(surely([&] { return parse(sort->to_string()); }) == sort, sort->to_string());
  write_and_read("", std::string(input), {.reversed = true});
}

Seeds sort_seeds() { return {"id", "day DESC, \"n\" asc, ratio", "ok, raw desc, price, seen"}; }

void run_projection(std::string_view input) {
  read_all(orders().read({.columns = parse_projection(input)}));
}

Seeds projection_seeds() {
  return {"id, \"n\", place.city", "tags#{a|q1}, counts#{x}, items, source_table", "place"};
}

void run_where(std::string_view input) {
  const std::string where(input);
  const ptrdiff_t passing = count_rows(where);
  ptrdiff_t failing = 0;
  if (!accepted([&] { failing = count_rows("NOT (" + where + "\n)"); })) return;
  expect(passing + failing <= static_cast<ptrdiff_t>(orders().num_rows()),
         "a row meets both a condition and its negation");
}

Seeds where_seeds() {
  return {"n BETWEEN 4 AND 1e2 AND NOT ok OR price <> 3.25",
          "id IN ('k001', 'it''s', NULL) OR id NOT LIKE 'k_0%' ESCAPE '!'",
          "day >= DATE '2024-02-10' AND seen < '2025-01-01 00:00:00Z' AND ratio > n",
          "(place.city LIKE '%ü%' AND tags['a'] = '1') OR items IS NOT NULL OR raw = 'a\\x00b'"};
}

void run_filter(std::string_view input) {
  const FilterPtr filter = parse_filter(input);
  const std::string text = filter->to_string();
  const FilterPtr again = surely([&] { return parse_filter(text, Operands::Escaped); });
  expect(again->to_string() == text, text);
  const size_t cells = scan_cells(orders(), {.filter = filter, .versions = 2});
  expect(scan_cells(orders(), {.filter = again, .versions = 2}) == cells, text);
  scan_cells(orders(), {.reversed = true, .filter = filter});
  read_all(orders().read({.filter = filter}));
}

Seeds filter_seeds() {
  return {"PrefixFilter('k00') AND (QualifierFilter(>=, 'binary:n') OR KeyOnlyFilter())",
          "SKIP ValueFilter(!=, 'substring:it''s') OR WHILE RowFilter(<, 'binaryprefix:k005')",
          "SingleColumnValueFilter('tags', 'a', =, 'regexstring:^[1-3]+$', true, false)",
          "ColumnPaginationFilter(2, 1) AND PageFilter(5) AND TimestampsFilter(1, 2)",
          "ColumnRangeFilter('a', true, 'q', false) OR MultipleColumnPrefixFilter('p', 'co')",
          "DependentColumnFilter('tags', 'a', true) AND InclusiveStopFilter('k009')",
          "FirstKeyOnlyFilter() OR ColumnCountGetFilter(3) AND FamilyFilter(=, 'binary:a')",
          "SingleColumnValueExcludeFilter('tags', 'a', >, 'binary:2') AND ColumnPrefixFilter('q')"};
}

}  // namespace zebra::fuzz
