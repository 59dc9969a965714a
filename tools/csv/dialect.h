#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/byte_kernels.h"

namespace zebra::cli {

constexpr size_t kLongestRow = size_t{256} << 20;
constexpr size_t kMostColumns = size_t{1} << 20;
constexpr size_t kMostRowsBelowHeader = 50;

// What the user has said about the input. The rest is found from each file's first rows.
struct CsvOptions {
  std::optional<char> delimiter;
  std::optional<bool> header;
  std::optional<uint64_t> skip;        // Lines above the first row.
  std::optional<uint64_t> skip_first;  // Rows below the header.
  std::optional<uint64_t> skip_last;   // Lines at the end.
  bool skip_empty = false;
  bool trim = false;
  bool has_quotes = true;
  std::vector<std::string> nulls;
  std::string decimal_mark;  // "." or ",".
  std::string date_order;    // "dmy" or "mdy".
  int first_year = 0;        // Of the hundred that two digits may mean. With 0 they mean none.

  bool operator==(const CsvOptions&) const = default;
};

// How one file spells its fields.
struct Dialect {
  char delimiter = ',';
  bool has_quotes = true;
  bool padded = false;      // Spaces around a field are not part of it.
  bool quotes_all = false;  // So quotes do not set text apart from nulls.
  bool skip_empty = false;  // A row with no value is no row.
  int first_year = 0;
  std::vector<std::string> nulls;

  FieldScan start_scan() const {
    return {.delimiter = delimiter, .has_quotes = has_quotes, .padded = padded};
  }
};

// Whole rows of a file, the last with its line end, cannot be imported. It becomes a BadData once
// the lines before them are counted.
struct RowFault {
  size_t line;                   // From 0.
  std::optional<size_t> column;  // From 0.
  std::string problem;
};

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }

// Gives the position after each row's line end, also for blank rows. `text` lies in a Buffer.
void each_row_end(std::string_view text, const Dialect& dialect,
                  const std::function<void(size_t)>& take);

// What to tell the user of such a byte.
std::string not_utf8(char byte);

// CRLF counts once.
size_t count_line_ends(std::string_view text);

std::string_view trimmed(std::string_view text);

// Copies what a field that starts with a quote says to `out`, and returns the end of the copy, or
// null if text follows the closing quote.
char* unquote(std::string_view field, char* out);

// Whether some programs write this for no value, as R does NA.
bool is_null_word(std::string_view field);

// Whether a field is a number, date, time or bool, and so unlikely to be a name.
bool looks_like_data(std::string_view field);

// Whether a header must quote this name to have it read back as it is.
bool name_needs_quotes(std::string_view name);

}  // namespace zebra::cli
