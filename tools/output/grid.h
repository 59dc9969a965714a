#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace zebra::cli {

// Text in aligned columns, for people.
class Grid {
 public:
  // `alignments` has an `l` or an `r` for each column. Wider cells than `widest` are cut.
  explicit Grid(std::string alignments, size_t widest = SIZE_MAX);

  // Control characters are escaped.
  void add(const std::vector<std::string>& cells);
  void add_rule() { rule_before_ = rows_.size(); }

  std::string to_string() const;

 private:
  struct Cell {
    std::string text;
    size_t width = 0;
  };

  Cell fit(std::string_view text) const;

  std::string alignments_;
  size_t widest_;
  std::vector<size_t> widths_;
  std::vector<std::vector<Cell>> rows_;
  size_t rule_before_ = SIZE_MAX;
};

}  // namespace zebra::cli
