#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "zebra/batch.h"
#include "zebra/schema.h"
#include "zebra/text.h"

namespace zebra::cli {

struct RowStyle {
  bool json = false;         // JSON Lines, or else CSV.
  bool terminal = false;     // No control character is written as it is.
  bool spreadsheet = false;  // No text is taken for a formula.
  bool lone_column = false;  // Then no comma shows which is the delimiter.
};

// A value as it goes into a line. `kPadding` bytes can be read at `text`, whatever its size.
struct Cell {
  static constexpr size_t kPadding = 32;

  const char* text;
  size_t size : 63;
  size_t quoted : 1;
};

// Writes `text` escaped for the style, in at most six times its size and one byte more.
Cell escape_text(std::string_view text, const RowStyle& style, char* out);

// Turns runs of a column's rows into cells.
class CellMaker {
 public:
  explicit CellMaker(const RowStyle& style) : style_(style) {}

  // The cells last until the next call.
  void make(const Field& field, const Column& column, size_t begin, std::span<Cell> cells);

 private:
  void short_values(const Type& type, const Column& column, size_t begin, std::span<Cell> cells);
  void strings(const Column& column, size_t begin, std::span<Cell> cells);
  void bytes(const Type& type, const Column& column, size_t begin, std::span<Cell> cells);
  void json_values(const Field& field, const Column& column, size_t begin, std::span<Cell> cells);
  Cell escaped(std::string_view text);

  const RowStyle& style_;
  Buffer texts_;
  Buffer marks_;
  Column json_;
};

}  // namespace zebra::cli
