#include "tools/csv/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "tools/csv/chunk_reader.h"
#include "tools/csv/first_rows.h"
#include "tools/failure.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr size_t kFirstRead = size_t{64} << 10;
constexpr size_t kRowsWanted = 8;
constexpr size_t kEnoughForAHeader = size_t{4} << 20;

// The top of a file as one delimiter divides it.
struct Reading {
  Dialect dialect;
  std::vector<FirstRow> rows;
  size_t titles = 0;

  std::span<const FirstRow> table() const { return std::span(rows).subspan(titles); }

  // Greater is likelier.
  auto rank() const {
    const size_t width = rows.empty() ? 0 : rows[titles].fields.size();
    if (width < 2) return std::tuple(0.0, false, ptrdiff_t{0}, size_t{0});
    const auto even =
        std::ranges::count(table(), width, [](auto& row) { return row.fields.size(); });
    return std::tuple(static_cast<double>(even) / static_cast<double>(table().size()),
                      !rows[titles].stray_quotes, -static_cast<ptrdiff_t>(titles),
                      table().size() == 1 ? width : 0);
  }
};

Reading read_with(std::string_view text, char delimiter, const CsvOptions& options) {
  Reading reading{.dialect = {.delimiter = delimiter,
                              .has_quotes = options.has_quotes,
                              .skip_empty = options.skip_empty,
                              .first_year = options.first_year,
                              .nulls = options.nulls}};
  const auto read = [&](bool padded) {
    reading.dialect.padded = padded;
    reading.rows = read_first_rows(text, reading.dialect);
    reading.titles = options.skip ? 0 : count_title_rows(reading.rows);
  };
  read(true);
  if (options.trim) return reading;
  const FirstRow* first = reading.rows.empty() ? nullptr : &reading.rows[reading.titles];
  if (first == nullptr || first->padded == 0 || first->padded + 1 != first->fields.size())
    read(false);
  return reading;
}

Reading likeliest_reading(std::string_view text, const CsvOptions& options,
                          const std::string& name) {
  if (options.delimiter) return read_with(text, *options.delimiter, options);
  std::vector<Reading> readings;
  for (const char delimiter : {',', '\t', ';', '|'}) {
    if (delimiter == ',' || text.find(delimiter) != std::string_view::npos) {
      readings.push_back(read_with(text, delimiter, options));
    }
  }
  const auto best = std::ranges::max_element(readings, {}, &Reading::rank);
  const auto rival = std::ranges::find(best + 1, readings.end(), best->rank(), &Reading::rank);
  if (rival == readings.end() || std::get<0>(best->rank()) == 0) return std::move(*best);
  for (const auto& reading : {best, rival}) {
    if (reading->dialect.delimiter == '\t') return std::move(*reading);  // Values seldom hold tabs.
  }
  throw BadData(fmt::format("{}: both '{}' and '{}' divide the rows evenly; give --delimiter", name,
                            best->dialect.delimiter, rival->dialect.delimiter));
}

void refuse_other_text(std::string_view text, const std::string& name) {
  if (text.substr(0, text.find('\n')).find('\0') != std::string_view::npos) {
    throw BadData(name +
                  " has zero bytes in its first line, so it is not CSV, or needs --encoding");
  }
  const size_t second = text.find_first_not_of(" \t\r\n", 1);
  if (second != std::string_view::npos &&
      ((text[0] == '{' && text[second] == '"') || (text[0] == '[' && text[second] == '{'))) {
    throw BadData(name + " is JSON, not CSV; give --format json");
  }
}

std::string_view after_line(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  return text.substr(std::min<size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
}

// Passes the byte order mark, the lines to skip, and the `sep=;` that Excel understands.
std::string_view after_preamble(std::string_view text, CsvOptions& options) {
  while (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  for (uint64_t line = 0; line < options.skip.value_or(0) && !text.empty(); ++line) {
    text = after_line(text);
  }
  if (text.size() < 6 || !text.starts_with("sep=") || !is_line_end(text[5]) || text[4] == '"' ||
      is_line_end(text[4])) {
    return text;
  }
  options.delimiter = options.delimiter.value_or(text[4]);
  return after_line(text);
}

void name_columns(std::vector<std::string> fields, Layout& layout) {
  for (size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].empty()) layout.nameless.push_back(i);
    if (!layout.has_header) fields[i].clear();
  }
  layout.names = std::move(fields);
  const std::unordered_set<std::string> given(layout.names.begin(), layout.names.end());
  std::unordered_set<std::string> taken;
  std::unordered_map<std::string, size_t> repeats;
  for (size_t i = 0; i < layout.names.size(); ++i) {
    std::string& name = layout.names[i];
    if (!name.empty() && taken.insert(name).second) continue;
    const std::string stem = name.empty() ? fmt::format("column{}", i + 1) : name;
    std::string fresh = stem;
    while (given.contains(fresh) || !taken.insert(fresh).second) {
      fresh = fmt::format("{}_{}", stem, ++repeats[stem] + 1);
    }
    if (!name.empty()) {
      layout.notes.push_back(fmt::format("column {} has a repeated name, and is called {}", i + 1,
                                         quoted_for_message(fresh)));
    }
    name = std::move(fresh);
  }
}

bool holds_names_of(const FirstRow& row, const Schema& schema) {
  const std::unordered_set<std::string> names(row.fields.begin(), row.fields.end());
  return std::ranges::all_of(schema.fields,
                             [&](const Field& field) { return names.contains(field.name); });
}

// `above` is what precedes the text that was read.
Layout lay_out(const Reading& reading, std::string_view whole, size_t above,
               const CsvOptions& options, const Schema* schema) {
  const FirstRow& first = reading.table()[0];
  Layout layout{.dialect = reading.dialect};
  const bool is_known = options.header || (schema != nullptr && holds_names_of(first, *schema));
  layout.has_header = options.header.value_or(is_known || looks_like_header(reading.table()));
  layout.dialect.quotes_all =
      all_quoted(reading.table()) && !std::ranges::all_of(first.fields, name_needs_quotes);
  const size_t last_skipped = std::min(options.skip_first.value_or(0), reading.table().size() - 1);
  layout.data_start = above + (layout.has_header ? reading.table()[last_skipped].end : first.start);
  layout.lines_above = count_line_ends(whole.substr(0, layout.data_start));
  const size_t line = count_line_ends(whole.substr(0, above + first.start)) + 1;
  if (reading.titles != 0) {
    layout.notes.push_back(
        fmt::format("what stands above line {} is taken for a title; --skip 0 keeps it", line));
  }
  if (layout.has_header && last_skipped == 0 && has_second_header(reading.table())) {
    layout.notes.push_back(fmt::format(
        "the row below line {0} looks like a header too; give --skip {0} if it holds the names, or "
        "--skip-first 1 if it holds units",
        line));
  } else if (layout.has_header && !is_known &&
             (first.data != 0 || !has_name_over_data(reading.table()))) {
    layout.notes.push_back(
        fmt::format("line {} is taken for names; if it holds data, give --no-header", line));
  }
  if (!layout.has_header && !is_known) {
    layout.notes.push_back(
        fmt::format("line {} is taken for data; if it holds names, give --header", line));
  }
  name_columns(layout.has_header ? header_fields(reading.table()) : first.fields, layout);
  return layout;
}

void check_header(const Layout& layout, std::string_view top, const std::string& name) {
  const size_t valid = valid_utf8_prefix(top);
  if (valid != top.size()) {
    throw BadData(fmt::format("{}, line {}: {}", name, count_line_ends(top.substr(0, valid)) + 1,
                              not_utf8(top[valid])));
  }
  if (top.find('\0') != std::string_view::npos) {
    throw BadData(fmt::format("{} has a zero byte in its header", name));
  }
  if (layout.names.size() > kMostColumns) {
    throw BadData(fmt::format("{} has more than {} columns", name, kMostColumns));
  }
}

}  // namespace

Layout find_layout(Source& source, const std::string& name, const CsvOptions& options,
                   const Schema* schema) {
  Buffer head;
  for (size_t size = kFirstRead;; size = head.size()) {
    const bool ended = !read_more(source, head, size);
    refuse_other_text(text_of(head), name);
    if (ended && (head.empty() || !is_line_end(text_of(head).back()))) head.push('\n');
    std::string_view whole = text_of(head);
    if (!ended && whole.ends_with('\r')) whole.remove_suffix(1);
    CsvOptions known = options;
    const std::string_view text = after_preamble(whole, known);
    const Reading reading = likeliest_reading(text, known, name);
    const size_t wanted =
        options.skip_first.value_or(0) + (head.size() >= kEnoughForAHeader ? 1 : kRowsWanted);
    if (reading.rows.size() >= (ended ? 1 : wanted)) {
      Layout layout = lay_out(reading, whole, whole.size() - text.size(), known, schema);
      check_header(layout, whole.substr(0, layout.data_start), name);
      return layout;
    }
    if (ended && text.find_first_not_of(" \r\n") == std::string_view::npos) return {};
    if (ended || head.size() >= kLongestRow) {
      throw BadData(
          fmt::format("{}: the first row has a quote that is never closed, more than {} "
                      "fields or more than {} MiB",
                      name, kMostColumns, kLongestRow >> 20));
    }
  }
}

}  // namespace zebra::cli
