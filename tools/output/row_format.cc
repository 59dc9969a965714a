#include "tools/output/row_format.h"

#include <algorithm>
#include <cstring>

#include "tools/byte_kernels.h"
#include "tools/csv/dialect.h"

namespace zebra::cli {
namespace {

constexpr size_t kRowsPerStep = 64;
constexpr size_t kBlock = 32;
constexpr size_t kMostPerByte = 6;  // As in \u0000.

// May read and write a block past the end.
char* copy_in_blocks(const char* text, size_t size, char* out) {
  std::memcpy(out, text, kBlock);
  std::memcpy(out + kBlock, text + kBlock, kBlock);
  if (size > 2 * kBlock) std::memcpy(out, text, size);
  return out + size;
}

char* put(std::string_view text, char* out) { return std::ranges::copy(text, out).out; }

// DEL and U+0080 to U+009F need no escape in JSON, but terminals obey them.
char* write_json_text(std::string_view text, bool terminal, char* out) {
  constexpr std::string_view kEscaped = "\"\\\n\r\t";
  constexpr std::string_view kHex = "0123456789abcdef";
  *out++ = '"';
  for (size_t i = 0; i < text.size(); ++i) {
    const bool c1 =
        terminal && text[i] == '\xC2' && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
    const auto byte = static_cast<uint8_t>(text[c1 ? ++i : i]);
    if (byte >= ' ' && byte != '"' && byte != '\\' && !c1 && (byte != 0x7F || !terminal)) {
      *out++ = text[i];
    } else if (const size_t known = kEscaped.find(text[i]); known != std::string_view::npos) {
      *out++ = '\\';
      *out++ = "\"\\nrt"[known];
    } else {
      out = put("\\u00", out);
      *out++ = kHex[byte / 16];
      *out++ = kHex[byte % 16];
    }
  }
  return put("\"", out);
}

size_t text_size(const Column& column, size_t begin, size_t end) {
  if (column.null_count == column.length) return 0;
  return static_cast<size_t>(column.offsets.as<int32_t>()[end] -
                             column.offsets.as<int32_t>()[begin]);
}

}  // namespace

std::string json_string(std::string_view text) {
  std::string json(text.size() * kMostPerByte + 2, '\0');
  json.resize(static_cast<size_t>(write_json_text(text, true, json.data()) - json.data()));
  return json;
}

// One column of some rows.
class RowFormat::Slice {
 public:
  Slice(const RowFormat& format, const Cell& cell, const Column& column, size_t begin, size_t end)
      : format_(format), cell_(cell), column_(column), json_(format.style_.json) {
    if (cell.kind != Kind::Text || column.null_count == column.length) return;
    // One search through all the text spares a test of each value's bytes.
    first_ = column.text(begin).data();
    const std::string_view text(first_, text_size(column, begin, end));
    marks_.resize(text.size() / 8 + 8);
    any_marks_ = mark_special_bytes(text, json_ ? '\\' : ',', marks_.as<uint64_t>());
    plain_ = !format.style_.terminal && !format.style_.spreadsheet &&
             (json_ || format.cells_.size() > 1);
  }

  char* write(size_t row, char* out) const {
    if (json_) {
      out = copy_in_blocks(cell_.lead.data(), cell_.lead_size, out);
    } else {
      *out = ',';
      out += cell_.lead_size;
    }
    if (column_.is_null(row)) return json_ ? put("null", out) : out;
    if (cell_.kind == Kind::Bare) return cell_.formatter.write(column_, row, out);
    if (cell_.kind == Kind::Text) return write_text(column_.text(row), out);
    return write_other(row, out);
  }

 private:
  char* write_text(std::string_view text, char* out) const {
    if (!plain_ || text.empty() || (any_marks_ && is_marked(text)))
      return format_.write_text(text, out);
    if (!json_) return copy_in_blocks(text.data(), text.size(), out);
    return put("\"", copy_in_blocks(text.data(), text.size(), put("\"", out)));
  }

  char* write_other(size_t row, char* out) const {
    if (cell_.kind == Kind::Bytes) {
      return format_.write_text(format_value(cell_.field.type, column_, row), out);
    }
    if (cell_.kind == Kind::QuotedUnlessFinite) {
      char* end = cell_.formatter.write(column_, row, out);
      if (end[-1] <= '9') return end;
    }
    return put("\"", cell_.formatter.write(column_, row, put("\"", out)));
  }

  bool is_marked(std::string_view text) const {
    constexpr size_t kBitsPerLoad = 56;
    auto at = static_cast<size_t>(text.data() - first_);
    for (size_t left = text.size();; left -= kBitsPerLoad, at += kBitsPerLoad) {
      uint64_t bits = 0;
      std::memcpy(&bits, marks_.data() + at / 8, sizeof bits);
      if (bits >> (at % 8) << (64 - std::min(left, kBitsPerLoad)) != 0) return true;
      if (left <= kBitsPerLoad) return false;
    }
  }

  const RowFormat& format_;
  const Cell& cell_;
  const Column& column_;
  bool json_;
  bool plain_ = false;  // Whether text without marks is written as it is.
  bool any_marks_ = false;
  const char* first_ = nullptr;
  Buffer marks_;
};

RowFormat::RowFormat(const Schema& schema, RowStyle style) : style_(style) {
  for (const Field& field : schema.fields) {
    const TypeId id = field.type.id;
    Kind kind = Kind::Bare;
    if (id == TypeId::String) kind = Kind::Text;
    if (id == TypeId::Bytes || id == TypeId::FixedBytes) kind = Kind::Bytes;
    if (style.json && id >= TypeId::Float16 && id <= TypeId::Double)
      kind = Kind::QuotedUnlessFinite;
    if (style.json && id >= TypeId::Date && id <= TypeId::Duration) kind = Kind::Quoted;
    std::string lead = cells_.empty() ? "" : ",";
    if (style.json) lead += json_string(field.name) + ":";
    cells_.push_back({field, ValueFormatter(field.type), kind, lead + std::string(2 * kBlock, ' '),
                      lead.size()});
    room_per_row_ += lead.size() + 2 * cells_.back().formatter.room() + 4;
  }
}

std::string RowFormat::header() const {
  if (style_.json) return "";
  std::string line = style_.spreadsheet ? "\xEF\xBB\xBF" : "";  // Or Excel would not read UTF-8.
  for (const Cell& cell : cells_) {
    const std::string& name = cell.field.name;
    std::string text(name.size() * kMostPerByte + 3, '\0');
    line.append(cell.lead_size, ',');
    line.append(text.data(), write_csv_text(name, name_needs_quotes(name), text.data()));
  }
  return line + '\n';
}

char* RowFormat::write_text(std::string_view text, char* out) const {
  if (style_.json) return write_json_text(text, style_.terminal, out);
  // A lone column has no commas to show which is the delimiter, and some spreadsheets split at any.
  const bool any_delimiter = cells_.size() == 1 || style_.spreadsheet;
  const bool quoted = text.empty() || std::ranges::any_of(text, [&](char c) {
                        return c == ',' || c == '"' || static_cast<uint8_t>(c) < ' ' ||
                               (any_delimiter && (c == ';' || c == '|'));
                      });
  return write_csv_text(text, quoted, out);
}

char* RowFormat::write_csv_text(std::string_view text, bool quoted, char* out) const {
  const std::string shown = style_.terminal ? printable(text) : "";
  if (style_.terminal) text = shown;
  if (quoted) *out++ = '"';
  if (style_.spreadsheet && trimmed(text).find_first_of("=+-@\t\r") == 0) *out++ = '\'';
  for (size_t quote = text.find('"'); quote != std::string_view::npos; quote = text.find('"')) {
    out = put("\"", put(text.substr(0, quote + 1), out));
    text.remove_prefix(quote + 1);
  }
  return put(quoted ? "\"" : "", put(text, out));
}

Buffer RowFormat::lines(const Batch& batch, size_t begin, size_t end) const {
  std::vector<Slice> slices;
  slices.reserve(cells_.size());
  for (size_t i = 0; i < cells_.size(); ++i)
    slices.emplace_back(*this, cells_[i], batch.columns[i], begin, end);
  Buffer lines;
  for (size_t row = begin; row < end;) {
    const size_t stop = std::min(row + kRowsPerStep, end);
    size_t room = (stop - row) * (room_per_row_ + 3);
    for (size_t i = 0; i < cells_.size(); ++i) {
      if (cells_[i].field.type.has_offsets())
        room += kMostPerByte * text_size(batch.columns[i], row, stop);
    }
    const size_t expected = row == begin ? 0 : lines.size() / (row - begin) * (end - begin);
    lines.reserve(std::max(lines.size(), expected) + room);
    char* out = lines.as<char>() + lines.size();
    for (; row < stop; ++row) {
      if (style_.json) *out++ = '{';
      for (const Slice& slice : slices) out = slice.write(row, out);
      if (style_.json) *out++ = '}';
      *out++ = '\n';
    }
    lines.resize(static_cast<size_t>(out - lines.as<char>()));
  }
  return lines;
}

}  // namespace zebra::cli
