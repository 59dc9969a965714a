#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "tools/csv/dialect.h"
#include "zebra/buffer.h"

namespace zebra::cli {

// Walks a chunk in blocks of rows that fit the cache, and gives each block column by column, so
// that a parser stays with one type for many values. Throws RowFault.
class RowSplitter {
 public:
  // `text` is whole rows in a Buffer.
  RowSplitter(std::string_view text, const Dialect& dialect, size_t width);

  // Moves to the next rows, at least one. Returns false at the end.
  bool next_block();

  size_t rows() const { return starts_.size(); }

  // The block's fields of one column, without their quotes, as ColumnParser takes them. They last
  // until the next call.
  std::span<std::string_view> column(size_t column);

  [[noreturn]] void fail(size_t row, size_t column, std::string problem) const;

  // In the whole chunk, going by the first block.
  size_t expected_rows() const { return rows() * text_.size() / next_row_; }

  // The last of the block, without its line end.
  std::string_view last_row() const {
    return text_.substr(starts_.back(), ends_.as<uint32_t>()[rows() * width_ - 1] - starts_.back());
  }

  // How many rows of the block hold nothing but delimiters.
  size_t count_empty_rows() const;

  size_t lines_so_far() const { return scan_.lines; }
  const Dialect& dialect() const { return dialect_; }

 private:
  void scan_more();
  void find_rows();
  void find_uneven_rows();
  size_t take_row_start(size_t end);
  size_t start_of(size_t row, size_t column) const;
  std::string_view raw_field(size_t row, size_t column) const;
  bool is_quoted(std::string_view raw) const { return dialect_.has_quotes && raw.starts_with('"'); }
  std::string_view general_field(size_t row, size_t column);
  void make_null(std::string_view word, size_t column);
  [[noreturn]] void fail_at(size_t position, std::optional<size_t> column,
                            std::string problem) const;

  std::string_view text_;
  const Dialect& dialect_;
  size_t width_;
  FieldScan scan_;
  std::optional<size_t> valid_size_;  // Of UTF-8; not sought while all is ASCII.
  size_t escapes_end_ = 0;            // No escape lies between here and where the scan stands.
  size_t next_row_ = 0;
  Buffer ends_;  // The uint32 end of each field of the block, then of some that follow.
  size_t used_ends_ = 0;
  std::vector<uint32_t> starts_;  // Of the block's rows.
  std::vector<std::string_view> fields_;
  Buffer unquoted_;
};

}  // namespace zebra::cli
