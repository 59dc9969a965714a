#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/csv/dialect.h"

namespace zebra::cli {

// A row near the top of a file, read under a dialect that may be the wrong one.
struct FirstRow {
  size_t start = 0;
  size_t end = 0;  // After its line end.
  std::vector<std::string> fields;
  size_t filled = 0;  // Fields that are not empty.
  size_t quoted = 0;
  size_t data = 0;    // Unquoted fields that look like data.
  size_t padded = 0;  // Fields that follow a delimiter and a space.
  bool stray_quotes = false;
  bool follows_blank_line = false;
};

// Up to a hundred rows that are whole and not blank. `text` lies in a Buffer.
std::vector<FirstRow> read_first_rows(std::string_view text, const Dialect& dialect);

bool all_quoted(std::span<const FirstRow> rows);

// Whether a field of the first row is a name, and all below it are data.
bool has_name_over_data(std::span<const FirstRow> rows);

// Whether the first row names the columns of the others, as far as they show. If every field is in
// quotes, those do not mark names.
bool looks_like_header(std::span<const FirstRow> rows);

// Whether the second row holds no data, but words above the data of the rows that follow.
bool has_second_header(std::span<const FirstRow> rows);

// The first row's fields, with a last empty one added or dropped if only the header, or only the
// rows below it, end in a delimiter.
std::vector<std::string> header_fields(std::span<const FirstRow> rows);

// How many rows are titles or comments above the header. It says none unless the signs are clear,
// as rows that are skipped are lost.
size_t count_title_rows(std::span<const FirstRow> rows);

}  // namespace zebra::cli
