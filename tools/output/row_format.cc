#include "tools/output/row_format.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "tools/csv/dialect.h"
#include "tools/output/json.h"

namespace zebra::cli {
namespace {

constexpr size_t kRowsPerStep = 64;

// One copy of a fixed size serves most cells, with no branch on their length.
char* put_text(Cell cell, char* out) {
  std::memcpy(out, cell.text, Cell::kPadding);
  if (cell.size > Cell::kPadding) [[unlikely]]
    std::memcpy(out, cell.text, cell.size);
  return out + cell.size;
}

char* put(Cell cell, char* out) {
  *out = '"';
  out = put_text(cell, out + cell.quoted);
  *out = '"';
  return out + cell.quoted;
}

}  // namespace

RowFormat::RowFormat(Schema schema, RowStyle style) : schema_(std::move(schema)), style_(style) {
  style_.lone_column = schema_.fields.size() == 1;
  if (!style_.json) return;
  for (const Field& field : schema_.fields) {
    const std::string key = (keys_.empty() ? "{" : ",") + json_string(field.name) + ":";
    key_text_.append(key.data(), key.size());
    keys_.push_back({.size = key.size()});
  }
  const char* text = key_text_.as<char>();
  for (Cell& key : keys_) key.text = std::exchange(text, text + key.size);
}

std::string RowFormat::header() const {
  if (style_.json) return "";
  std::string line = style_.spreadsheet ? "\xEF\xBB\xBF" : "";  // Or Excel would not read UTF-8.
  for (const Field& field : schema_.fields) {
    Buffer text(field.name.size() * kLongestJsonEscape + 1);
    const Cell cell = escape_text(field.name, style_, text.as<char>());
    const char* quote = name_needs_quotes(field.name) ? "\"" : "";
    line.append(quote).append(cell.text, cell.size).append(quote).append(",");
  }
  line.back() = '\n';
  return line;
}

template <bool kJson>
char* RowFormat::join(const Cell* cells, size_t rows, char* out) const {
  const size_t width = schema_.fields.size();
  const Cell* keys = keys_.data();
  for (size_t row = 0; row < rows; ++row) {
    for (size_t i = 0; i < width; ++i) {
      const Cell cell = cells[i * rows + row];
      if (kJson) out = put_text(keys[i], out);
      out = put(cell, out);
      if (!kJson) *out++ = ',';
    }
    if (kJson) out = std::ranges::copy(std::string_view("}\n"), out).out;
    out[-1] = '\n';
  }
  return out;
}

Buffer RowFormat::lines(const Batch& batch, size_t begin, size_t end) const {
  const size_t width = schema_.fields.size();
  std::vector<CellMaker> makers;
  makers.reserve(width);
  for (size_t i = 0; i < width; ++i)
    makers.emplace_back(schema_.fields[i].type, batch.columns[i], style_);
  std::vector<Cell> cells;
  Buffer lines;
  for (size_t row = begin; row < end; row += kRowsPerStep) {
    const size_t rows = std::min(kRowsPerStep, end - row);
    cells.resize(width * rows);
    for (size_t i = 0; i < width; ++i)
      makers[i].make(row, std::span(cells).subspan(i * rows, rows));
    size_t room = rows * (key_text_.size() + 3 * width + 2);
    for (const Cell& cell : cells) room += cell.size;
    const size_t expected = row == begin ? 0 : lines.size() / (row - begin) * (end - begin);
    lines.reserve(std::max(lines.size(), expected) + room);
    char* out = lines.as<char>() + lines.size();
    out = style_.json ? join<true>(cells.data(), rows, out) : join<false>(cells.data(), rows, out);
    lines.resize(static_cast<size_t>(out - lines.as<char>()));
  }
  return lines;
}

}  // namespace zebra::cli
