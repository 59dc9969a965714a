#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// Searches through text, 64 bytes at a step. They read up to 63 bytes past its end.

namespace zebra::cli {

// Where a search for the ends of CSV fields stands. It starts at the start of a row.
struct FieldScan {
  char delimiter = ',';
  bool has_quotes = true;   // Whether `"` is special.
  bool padded = false;      // Whether a space may stand between a delimiter and an opening quote.
  bool blank_rows = false;  // Whether a blank line is a row.

  size_t position = 0;
  size_t lines = 0;  // Every line end so far, also those in quotes.
  size_t rows = 0;   // The ends of rows among the field ends so far.
  bool non_ascii = false;
  bool saw_escape = false;  // A closing quote was followed by another quote, or by text.

  // What the byte before `position` was, each as 0 or 1.
  uint64_t in_quotes = 0;
  uint64_t after_separator = 1;
  uint64_t after_padding = 0;
  uint64_t after_closing_quote = 0;
  uint64_t after_line_end = 1;
  uint64_t after_return = 0;
};

constexpr size_t kMostScanned = size_t{8} << 10;
constexpr size_t kRoomForEnds = kMostScanned + 64;

// Goes on for `kMostScanned` bytes, or to the end of `text`. Writes the position of each delimiter
// and line end that ends a field, and returns the end of `ends`. A quote is special only at the
// start of a field and within a quoted one.
uint32_t* find_field_ends(std::string_view text, FieldScan& scan, uint32_t* ends);

// Sets a bit for each byte that is below 0x20, a double quote or one of `others`. Returns whether
// any is.
bool mark_special_bytes(std::string_view text, std::string_view others, uint64_t* marks);

// Copies `text` with each double quote doubled, and returns the end of the copy. It reads and
// overwrites up to 127 bytes past the ends.
char* write_doubling_quotes(std::string_view text, char* out);

// Sets a bit for each square or curly bracket that is not in a JSON string. `text` starts outside
// one.
void mark_json_brackets(std::string_view text, uint64_t* marks);

}  // namespace zebra::cli
