#pragma once

#include <cstddef>
#include <string>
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
};

// `text` as a JSON string.
std::string json_string(std::string_view text);

template <typename Items, typename ToJson>
std::string json_array(const Items& items, ToJson to_json) {
  std::string json = "[";
  for (const auto& item : items) json.append(json.size() == 1 ? "" : ",").append(to_json(item));
  return json + "]";
}

// Writes rows as lines of text. Safe to share between threads.
class RowFormat {
 public:
  RowFormat(const Schema& schema, RowStyle style);

  std::string header() const;
  Buffer lines(const Batch& batch, size_t begin, size_t end) const;

 private:
  enum class Kind : uint8_t { Bare, Quoted, QuotedUnlessFinite, Text, Bytes };

  struct Cell {
    Field field;
    ValueFormatter formatter;
    Kind kind;
    std::string lead;  // What comes before the value, with padding.
    size_t lead_size;
  };

  class Slice;

  char* write_text(std::string_view text, char* out) const;
  char* write_csv_text(std::string_view text, bool quoted, char* out) const;

  RowStyle style_;
  std::vector<Cell> cells_;
  size_t room_per_row_ = 0;
};

}  // namespace zebra::cli
