#include "tools/output/cells.h"

#include <algorithm>
#include <array>
#include <bit>

#include "tools/byte_kernels.h"
#include "tools/csv/dialect.h"
#include "tools/output/json.h"

namespace zebra::cli {
namespace {

constexpr std::array<char, Cell::kPadding> kNull = {"null"};

Cell cell_of(const char* text, size_t size, bool quoted) {
  return {text, size & (SIZE_MAX >> 1), quoted};
}

// The first marked byte from `at` on, or else `size`.
size_t next_mark(const uint64_t* marks, size_t at, size_t size) {
  for (; at < size; at = at / 64 * 64 + 64) {
    const uint64_t rest = marks[at / 64] >> at % 64;
    if (rest != 0) return at + static_cast<size_t>(std::countr_zero(rest));
  }
  return size;
}

// A sign before anything but a number, as in -inf or -PT5S, starts a formula.
void guard_signs(const Type& type, std::span<ShortText> texts, std::span<Cell> cells) {
  for (size_t i = 0; i < texts.size(); ++i) {
    auto& chars = texts[i].chars;
    if ((chars[0] != '-' && chars[0] != '+') || (type.id <= TypeId::Decimal && chars[1] != 'i'))
      continue;
    std::shift_right(chars.begin(), chars.end(), 1);
    chars[0] = '\'';
    ++cells[i].size;
  }
}

}  // namespace

Cell escape_text(std::string_view text, const RowStyle& style, char* out) {
  if (style.json) {
    return cell_of(out, static_cast<size_t>(write_json_text(text, style.terminal, out) - out),
                   true);
  }
  const std::string shown = style.terminal ? printable(text) : "";
  if (style.terminal) text = shown;
  // Some spreadsheets split at any delimiter.
  const bool any_delimiter = style.lone_column || style.spreadsheet;
  bool quoted = text.empty();
  size_t size = 0;
  if (style.spreadsheet && trimmed(text).find_first_of("=+-@\t\r\n") == 0) out[size++] = '\'';
  // One that splits at semicolons does not see our quotes, and starts cells within the value.
  bool starts_cell = false;
  for (const char c : text) {
    if (style.spreadsheet) {
      if (starts_cell && (c == '=' || c == '+' || c == '-' || c == '@')) out[size++] = '\'';
      starts_cell = c == ';' || c == '\n' || c == '\r' ||
                    (starts_cell && (c == ' ' || c == '\t' || c == '"'));
    }
    quoted |= c == ',' || c == '"' || static_cast<uint8_t>(c) < ' ' ||
              (any_delimiter && (c == ';' || c == '|'));
    out[size++] = c;
    if (c == '"') out[size++] = c;
  }
  return cell_of(out, size, quoted);
}

void CellMaker::make(const Field& field, const Column& column, size_t begin,
                     std::span<Cell> cells) {
  const Type& type = field.type;
  if (column.null_count != column.length) {
    if (type.is_nested() || (style_.json && holds_json(field))) {
      json_values(field, column, begin, cells);
    } else if (type.id == TypeId::String) {
      strings(column, begin, cells);
    } else if (type.id == TypeId::Bytes || type.id == TypeId::FixedBytes) {
      bytes(type, column, begin, cells);
    } else {
      short_values(type, column, begin, cells);
    }
  }
  if (column.null_count == 0) return;
  for (size_t i = 0; i < cells.size(); ++i) {
    if (column.is_null(begin + i)) cells[i] = cell_of(kNull.data(), style_.json ? 4 : 0, false);
  }
}

void CellMaker::short_values(const Type& type, const Column& column, size_t begin,
                             std::span<Cell> cells) {
  texts_.resize(cells.size() * sizeof(ShortText));
  const std::span texts(texts_.as<ShortText>(), cells.size());
  format_values(type, column, begin, texts);
  const bool quoted = style_.json && type.id >= TypeId::Date && type.id <= TypeId::Duration;
  for (size_t i = 0; i < cells.size(); ++i)
    cells[i] = cell_of(texts[i].chars.data(), texts[i].size, quoted);
  if (style_.spreadsheet) guard_signs(type, texts, cells);
  if (!style_.json || type.id < TypeId::Float16 || type.id > TypeId::Double) return;
  for (Cell& cell : cells) {
    if (cell.text[cell.size - 1] > '9') cell.quoted = true;  // JSON has no nan or inf.
  }
}

void CellMaker::strings(const Column& column, size_t begin, std::span<Cell> cells) {
  const int32_t* offsets = column.offsets.as<int32_t>() + begin;
  const char* chars = column.values.as<char>();
  const bool json = style_.json;
  for (size_t i = 0; i < cells.size(); ++i) {
    const auto size = static_cast<size_t>(offsets[i + 1] - offsets[i]);
    cells[i] = cell_of(chars + offsets[i], size, json | (size == 0));
  }
  const std::string_view all(chars + offsets[0], chars + offsets[cells.size()]);
  const auto make_room = [&] {
    texts_.resize(0);
    texts_.reserve(all.size() * kLongestJsonEscape + cells.size());
  };
  if (style_.terminal || style_.spreadsheet) {
    make_room();
    for (Cell& cell : cells) {
      if (cell.size != 0) cell = escaped({cell.text, cell.size});
    }
    return;
  }
  // One search through all the text spares a test of each value's bytes.
  marks_.resize(all.size() / 8 + 8);
  const std::string_view delimiters = style_.lone_column ? ",;|" : ",";
  if (!mark_special_bytes(all, json ? "\\" : delimiters, marks_.as<uint64_t>())) return;
  make_room();
  for (size_t at = 0, row = 0;
       (at = next_mark(marks_.as<uint64_t>(), at, all.size())) < all.size();) {
    while (static_cast<size_t>(offsets[row + 1] - offsets[0]) <= at) ++row;
    at = static_cast<size_t>(offsets[row + 1] - offsets[0]);
    const std::string_view text(cells[row].text, cells[row].size);
    char* out = texts_.as<char>() + texts_.size();
    const char* end = json ? write_json_text(text, false, out) : write_doubling_quotes(text, out);
    cells[row] = cell_of(out, static_cast<size_t>(end - out), true);
    texts_.extend(cells[row].size);
  }
}

void CellMaker::bytes(const Type& type, const Column& column, size_t begin, std::span<Cell> cells) {
  std::vector<std::string> values;
  size_t room = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    // Such text is printable ASCII, of which no character grows to more than two.
    room += 2 * values.emplace_back(format_value(type, column, begin + i)).size() + 1;
  }
  texts_.resize(0);
  texts_.reserve(room);
  for (size_t i = 0; i < cells.size(); ++i) cells[i] = escaped(values[i]);
}

void CellMaker::json_values(const Field& field, const Column& column, size_t begin,
                            std::span<Cell> cells) {
  json_ = format_json(field, column, begin, cells.size(), style_.terminal);
  if (!style_.json) return strings(json_, 0, cells);
  for (size_t i = 0; i < cells.size(); ++i) {
    cells[i] = cell_of(json_.text(i).data(), json_.text(i).size(), false);
  }
}

// Into the room that was reserved, so that earlier cells stay where they are.
Cell CellMaker::escaped(std::string_view text) {
  const Cell cell = escape_text(text, style_, texts_.as<char>() + texts_.size());
  texts_.extend(cell.size);
  return cell;
}

}  // namespace zebra::cli
