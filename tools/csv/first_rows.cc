#include "tools/csv/first_rows.h"

#include <algorithm>
#include <map>
#include <utility>

namespace zebra::cli {
namespace {

constexpr size_t kRows = 100;

void add_field(std::string_view field, const Dialect& dialect, FirstRow& row) {
  if (!row.fields.empty() && field.starts_with(' ')) ++row.padded;
  field = trimmed(field);
  std::string value(field);
  const char* end =
      dialect.has_quotes && field.starts_with('"') ? unquote(field, value.data()) : nullptr;
  if (end != nullptr) {
    value.resize(static_cast<size_t>(end - value.data()));
    ++row.quoted;
  } else {
    value = field;
    row.stray_quotes |= field.find('"') != std::string_view::npos;
    if (looks_like_data(field)) ++row.data;
  }
  if (!value.empty()) ++row.filled;
  row.fields.push_back(std::move(value));
}

// Years as in `country,2019,2020`, and the 0,1,2 of a data frame without names.
bool numbers_are_names(const FirstRow& row) {
  size_t years = 0;
  size_t positions = 0;
  for (const std::string& field : row.fields) {
    if (field == std::to_string(positions)) ++positions;
    if (field.size() == 4 && field >= "1800" && field < "2200" && looks_like_data(field)) ++years;
  }
  return row.data >= 2 && (years == row.data || (positions == row.data && row.filled == row.data));
}

size_t usual_width(std::span<const FirstRow> rows) {
  std::map<size_t, size_t> counts;
  std::pair<size_t, size_t> most;
  for (const FirstRow& row : rows) {
    if (row.fields[0].starts_with('#')) continue;
    most = std::max(most, {++counts[row.fields.size()], row.fields.size()});
  }
  return most.second;
}

}  // namespace

std::vector<FirstRow> read_first_rows(std::string_view text, const Dialect& dialect) {
  std::vector<FirstRow> rows;
  FirstRow row;
  std::vector<uint32_t> open_row;  // Its fields are copied only once it proves whole.
  size_t start = 0;
  size_t fields = 0;
  FieldScan scan = dialect.start_scan();
  scan.blank_rows = true;
  std::vector<uint32_t> ends(kRoomForEnds);
  while (scan.position < text.size() && fields <= kMostColumns) {
    for (const uint32_t end : std::span(ends.data(), find_field_ends(text, scan, ends.data()))) {
      ++fields;
      open_row.push_back(end);
      if (!is_line_end(text[end])) continue;
      for (const uint32_t at : std::exchange(open_row, {})) {
        add_field(text.substr(start, at - start), dialect, row);
        start = at + (text.substr(at, 2) == "\r\n" ? 2 : 1);
      }
      row.end = start;
      const bool blank = row.fields.size() == 1 && row.filled + row.quoted == 0;
      const bool empty = row.filled == 0;
      if (!blank) rows.push_back(std::move(row));
      if (rows.size() == kRows) return rows;
      row = {.start = start, .follows_blank_line = empty};
    }
  }
  return rows;
}

bool all_quoted(std::span<const FirstRow> rows) {
  return std::ranges::all_of(rows,
                             [](const FirstRow& row) { return row.quoted == row.fields.size(); });
}

bool has_name_over_data(std::span<const FirstRow> rows) {
  const std::vector<std::string>& names = rows[0].fields;
  for (size_t column = 0; column < names.size(); ++column) {
    if (names[column].empty() || is_null_word(names[column]) || looks_like_data(names[column]))
      continue;
    size_t data = 0;
    size_t filled = 0;
    for (const FirstRow& row : rows.subspan(1)) {
      if (row.fields.size() != names.size() || row.fields[column].empty() ||
          is_null_word(row.fields[column]))
        continue;
      ++filled;
      if (looks_like_data(row.fields[column])) ++data;
    }
    if (data != 0 && data == filled) return true;
  }
  return false;
}

bool looks_like_header(std::span<const FirstRow> rows) {
  const FirstRow& first = rows[0];
  const bool has_data = rows.size() > 1 && first.fields.size() > 1 && all_quoted(rows)
                            ? std::ranges::any_of(first.fields, looks_like_data)
                            : first.data != 0;
  return !has_data || has_name_over_data(rows) || numbers_are_names(first);
}

bool has_second_header(std::span<const FirstRow> rows) {
  if (rows.size() < 4 || std::ranges::any_of(rows[1].fields, looks_like_data)) return false;
  // A dash is a null word, but in such a row it stands for no unit.
  std::vector<FirstRow> below(rows.begin() + 1, rows.end());
  std::ranges::replace(below[0].fields, std::string("-"), std::string("none"));
  return has_name_over_data(below);
}

std::vector<std::string> header_fields(std::span<const FirstRow> rows) {
  std::vector<std::string> fields = rows[0].fields;
  const auto all_below = [&](auto test) {
    return rows.size() > 2 && std::ranges::all_of(rows.subspan(1), test, &FirstRow::fields);
  };
  const size_t width = fields.size();
  if (all_below([&](auto& row) { return row.size() == width + 1 && row.back().empty(); })) {
    fields.emplace_back();
  } else if (fields.back().empty() &&
             all_below([&](auto& row) { return row.size() == width - 1; })) {
    fields.pop_back();
  }
  return fields;
}

size_t count_title_rows(std::span<const FirstRow> rows) {
  const size_t width = usual_width(rows);
  const auto is_comment = [&](const FirstRow& row) {
    return row.quoted == 0 && row.fields[0].starts_with('#') &&
           (row.fields.size() != width || row.fields[0].starts_with("# "));
  };
  // A spreadsheet fills a title's row with empty fields.
  const auto is_title = [&](const FirstRow& row) {
    return is_comment(row) || row.filled == 0 || (row.filled == 1 && !row.fields[0].empty());
  };
  // The words of a title may hold the delimiter, and then a space.
  const auto is_title_or_phrase = [&](const FirstRow& row) {
    return is_title(row) || (row.fields.size() != width && row.padded + 1 == row.fields.size());
  };
  const auto top = std::ranges::find_if(
      rows, [&](const FirstRow& row) { return row.fields.size() == width && !is_title(row); });
  if (width < 2 || top == rows.begin() || top == rows.end()) return 0;
  const std::span above(rows.begin(), top);
  const std::span table(top, rows.end());
  const bool set_apart = top->follows_blank_line && looks_like_header(table);
  const bool clear_header = top->data == 0 && has_name_over_data(table);
  const bool skips = set_apart || std::ranges::all_of(above, is_comment) ||
                     (clear_header && std::ranges::all_of(above, is_title_or_phrase));
  return skips ? above.size() : 0;
}

}  // namespace zebra::cli
