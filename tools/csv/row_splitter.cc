#include "tools/csv/row_splitter.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr size_t kFewestRows = 100;

std::string wrong_width(size_t found, size_t width, std::string_view row) {
  std::string advice;
  if (found > width) {
    advice = width == 1 ? "; give --delimiter, or --skip for lines above the header"
                        : "; a value that holds the delimiter must be in quotes, and lines above "
                          "the header need --skip";
  } else if (found == 1) {
    advice =
        fmt::format("; if {} stands below the table, give --skip-last N", quoted_for_message(row));
  }
  return fmt::format("expected {} field{}, found {}{}", width, width == 1 ? "" : "s", found,
                     advice);
}

}  // namespace

RowSplitter::RowSplitter(std::string_view text, const Dialect& dialect, size_t width)
    : text_(text), dialect_(dialect), width_(width), scan_(dialect.start_scan()), ends_(0) {
  scan_.blank_rows = width == 1 && !dialect.skip_empty;  // There it is how a null is written.
}

bool RowSplitter::next_block() {
  starts_.clear();
  while (starts_.empty()) {
    const size_t kept = ends_.size() - used_ends_ * sizeof(uint32_t);
    std::memmove(ends_.data(), ends_.as<uint32_t>() + std::exchange(used_ends_, 0), kept);
    ends_.resize(kept);
    scan_more();
    if (scan_.rows != 0) {
      find_rows();
      continue;
    }
    if (scan_.in_quotes == 0) return false;
    const size_t column = ends_.size() / sizeof(uint32_t);
    fail_at(
        column == 0 ? take_row_start(0) : ends_.as<uint32_t>()[column - 1], column,
        "a quote opens here and is never closed; if quotes are ordinary text, give --no-quotes");
  }
  return true;
}

void RowSplitter::scan_more() {
  scan_.rows = 0;
  while (scan_.rows < kFewestRows && scan_.position < text_.size()) {
    const size_t count = ends_.size() / sizeof(uint32_t);
    if (count > width_ * scan_.rows + kMostColumns) {
      if (scan_.rows != 0) break;
      fail_at(take_row_start(0), std::nullopt, fmt::format("more than {} fields", kMostColumns));
    }
    ends_.reserve((count + kRoomForEnds) * sizeof(uint32_t));
    const uint32_t* end = find_field_ends(text_, scan_, ends_.as<uint32_t>() + count);
    ends_.resize(static_cast<size_t>(end - ends_.as<uint32_t>()) * sizeof(uint32_t));
  }
  if (std::exchange(scan_.saw_escape, false)) escapes_end_ = scan_.position;
  if (scan_.non_ascii && !valid_size_) valid_size_ = valid_utf8_prefix(text_);
  if (valid_size_ && *valid_size_ < std::min(scan_.position, text_.size())) {
    fail_at(*valid_size_, std::nullopt, not_utf8(text_[*valid_size_]));
  }
}

// Gives the start of the next row, and notes that it ends at `end`.
size_t RowSplitter::take_row_start(size_t end) {
  size_t start = std::exchange(next_row_, end + 1);
  if (!scan_.blank_rows) {
    while (is_line_end(text_[start])) ++start;
  } else if (start != 0 && text_[start - 1] == '\r' && text_[start] == '\n') {
    ++start;
  }
  return start;
}

void RowSplitter::find_rows() {
  const uint32_t* ends = ends_.as<uint32_t>();
  bool even = !dialect_.skip_empty && scan_.rows * width_ * sizeof(uint32_t) <= ends_.size();
  for (size_t row = 1; even && row <= scan_.rows; ++row) {
    even = is_line_end(text_[ends[row * width_ - 1]]);
  }
  if (!even) return find_uneven_rows();
  used_ends_ = scan_.rows * width_;
  starts_.resize(scan_.rows);
  for (size_t row = 0; row < starts_.size(); ++row) {
    starts_[row] = static_cast<uint32_t>(take_row_start(ends[(row + 1) * width_ - 1]));
  }
}

// Passes over lines of nothing but delimiters, white space, or DOS's mark for the end of a file.
void RowSplitter::find_uneven_rows() {
  const std::string blanks = {dialect_.delimiter, ' ', '\t', '\x1A'};
  uint32_t* ends = ends_.as<uint32_t>();
  for (size_t row = 0; row < scan_.rows; ++row) {
    const uint32_t* first = ends + used_ends_;
    size_t found = 1;
    while (!is_line_end(text_[first[found - 1]])) ++found;
    used_ends_ += found;
    const size_t start = take_row_start(first[found - 1]);
    const std::string_view text = text_.substr(start, first[found - 1] - start);
    if (found != width_ || dialect_.skip_empty) {
      if (text.find_first_not_of(blanks) == std::string_view::npos) continue;
      if (found != width_) fail_at(start, std::nullopt, wrong_width(found, width_, text));
    }
    std::memmove(ends + starts_.size() * width_, first, width_ * sizeof(uint32_t));
    starts_.push_back(static_cast<uint32_t>(start));
  }
}

size_t RowSplitter::count_empty_rows() const {
  size_t count = 0;
  for (size_t row = 0; row < rows(); ++row) {
    count +=
        static_cast<size_t>(ends_.as<uint32_t>()[(row + 1) * width_ - 1] - starts_[row] < width_);
  }
  return count;
}

size_t RowSplitter::start_of(size_t row, size_t column) const {
  return column == 0 ? starts_[row] : ends_.as<uint32_t>()[row * width_ + column - 1] + 1;
}

std::span<std::string_view> RowSplitter::column(size_t column) {
  fields_.resize(rows());
  const std::span<std::string_view> fields = fields_;
  const char* text = text_.data();
  const uint32_t* end = ends_.as<uint32_t>() + column;
  const uint32_t* before = column == 0 ? starts_.data() : end - 1;
  const size_t width = width_;
  const size_t stride = column == 0 ? 1 : width;
  const size_t gap = column == 0 ? 0 : 1;
  const int quote = dialect_.has_quotes ? '"' : 256;
  size_t any_quotes = 0;
  for (std::string_view& field : fields) {
    const size_t start = *before + gap;
    const size_t size = *end - start;
    const auto quotes = static_cast<size_t>(text[start] == quote);
    field = {size == 0 ? nullptr : text + start + quotes, size - 2 * quotes};
    before += stride;
    end += width;
    any_quotes |= quotes;
  }
  if (dialect_.padded || (escapes_end_ > starts_[0] && any_quotes != 0)) {
    unquoted_.resize(0);
    unquoted_.reserve(next_row_ - starts_[0]);
    for (size_t row = 0; row < fields.size(); ++row) fields[row] = general_field(row, column);
  }
  for (const std::string& word : dialect_.nulls) make_null(word, column);
  return fields;
}

std::string_view RowSplitter::raw_field(size_t row, size_t column) const {
  const size_t start = start_of(row, column);
  std::string_view field(text_.data() + start, ends_.as<uint32_t>()[row * width_ + column] - start);
  if (dialect_.padded && field.starts_with(' ')) field.remove_prefix(1);
  return field;
}

std::string_view RowSplitter::general_field(size_t row, size_t column) {
  std::string_view field = raw_field(row, column);
  if (!is_quoted(field)) {
    if (dialect_.padded) field = trimmed(field);
    return field.empty() ? std::string_view() : field;
  }
  char* copy = unquoted_.as<char>() + unquoted_.size();
  const char* end = unquote(field, copy);
  if (end == nullptr) {
    fail(row, column,
         "text follows a closing quote; double each quote within quotes or, if quotes are "
         "ordinary text, give --no-quotes");
  }
  field = {copy, end};
  unquoted_.extend(field.size());
  return field;
}

void RowSplitter::make_null(std::string_view word, size_t column) {
  const auto sketch = [](std::string_view text) {
    return text.empty() ? 0 : text.size() << 8 | static_cast<uint8_t>(text[0]);
  };
  const size_t wanted = sketch(word);  // A branch on the size alone would often be mispredicted.
  for (size_t row = 0; std::string_view & field : fields_) {
    if (sketch(field) == wanted && field == word &&
        (dialect_.quotes_all || word.empty() || !is_quoted(raw_field(row, column)))) {
      field = {};
    }
    ++row;
  }
}

void RowSplitter::fail(size_t row, size_t column, std::string problem) const {
  fail_at(start_of(row, column), column, std::move(problem));
}

void RowSplitter::fail_at(size_t position, std::optional<size_t> column,
                          std::string problem) const {
  throw RowFault{count_line_ends(text_.substr(0, position)), column, std::move(problem)};
}

}  // namespace zebra::cli
