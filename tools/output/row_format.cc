#include "tools/output/row_format.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <utility>

#include "tools/csv/dialect.h"
#include "tools/output/json.h"

namespace zebra::cli {
namespace {

constexpr size_t kTileColumns = 32;
constexpr size_t kColumnsAhead = 2;
constexpr size_t kMostAroundCell = 4;  // Two quotes, and a comma or the end of a line.

// The processor cannot foresee short runs in thousands of columns.
void prefetch(const Column& column, size_t first_row, size_t rows) {
  const size_t width = std::min<size_t>(column.values.size() / column.length, 16);
  for (size_t at = first_row * width; at < (first_row + rows) * width; at += 64) {
    __builtin_prefetch(column.values.data() + at);
  }
}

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

// The cells of so few rows and columns that they stay in the cache.
class RowFormat::Tile {
 public:
  explicit Tile(const RowFormat& format) : format_(format) {
    const size_t columns = std::min(kTileColumns, format.schema_.fields.size());
    for (size_t i = 0; i < columns; ++i) makers_.emplace_back(format.style_);
    cells_.resize(columns * kStride);
  }

  void fill(const Batch& batch, size_t first_row, size_t rows, size_t first_column) {
    first_ = first_column;
    width_ = std::min(kTileColumns, batch.columns.size() - first_);
    room_.fill(0);
    for (size_t i = 0; i < width_; ++i) {
      const size_t column = first_ + i;
      if (column + kColumnsAhead < batch.columns.size()) {
        prefetch(batch.columns[column + kColumnsAhead], first_row, rows);
      }
      const std::span cells = std::span(cells_).subspan(i * kStride, rows);
      makers_[i].make(format_.schema_.fields[column], batch.columns[column], first_row, cells);
      const size_t around =
          kMostAroundCell + (format_.style_.json ? format_.keys_[column].size : 0);
      for (size_t row = 0; row < rows; ++row) room_[row] += cells[row].size + around;
    }
  }

  // Appends the tile's part of the lines [begin, end).
  void write(size_t begin, size_t end, Buffer& text) const {
    const bool json = format_.style_.json;
    text.reserve(std::accumulate(room_.data() + begin, room_.data() + end, text.size()));
    char* out = text.as<char>() + text.size();
    out = json ? join<true>(begin, end, out) : join<false>(begin, end, out);
    text.resize(static_cast<size_t>(out - text.as<char>()));
  }

 private:
  static constexpr size_t kStride = kTileRows + 4;  // A power of two would crowd a few cache sets.

  template <bool kJson>
  char* join(size_t begin, size_t end, char* out) const {
    const size_t width = width_;
    const Cell* cells = cells_.data();
    const Cell* keys = kJson ? format_.keys_.data() + first_ : nullptr;
    const bool ends_lines = first_ + width == format_.schema_.fields.size();
    for (size_t row = begin; row < end; ++row) {
      for (size_t i = 0; i < width; ++i) {
        if (kJson) out = put_text(keys[i], out);
        out = put(cells[i * kStride + row], out);
        if (!kJson) *out++ = ',';
      }
      if (!ends_lines) continue;
      if (kJson) out = std::ranges::copy(std::string_view("}\n"), out).out;
      out[-1] = '\n';
    }
    return out;
  }

  const RowFormat& format_;
  std::vector<CellMaker> makers_;
  std::vector<Cell> cells_;               // Column by column.
  std::array<size_t, kTileRows> room_{};  // For each row.
  size_t first_ = 0;
  size_t width_ = 0;
};

Buffer RowFormat::lines(const Batch& batch, size_t begin, size_t end) const {
  const size_t width = schema_.fields.size();
  Tile tile(*this);
  // Lines that span several tiles grow side by side.
  std::vector<Buffer> long_lines(width > kTileColumns ? kTileRows : 0);
  Buffer lines;
  for (size_t first = begin; first < end; first += kTileRows) {
    const size_t rows = std::min(kTileRows, end - first);
    if (first != begin) lines.reserve(lines.size() / (first - begin) * (end - begin));
    for (size_t column = 0; column < width; column += kTileColumns) {
      tile.fill(batch, first, rows, column);
      if (long_lines.empty()) {
        tile.write(0, rows, lines);
      } else {
        for (size_t row = 0; row < rows; ++row) tile.write(row, row + 1, long_lines[row]);
      }
    }
    for (Buffer& line : long_lines) {
      lines.append(line.data(), line.size());
      line.resize(0);
    }
  }
  return lines;
}

}  // namespace zebra::cli
