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

// 1,234,567
std::string with_commas(uint64_t number);

// "1 row", "1,234 rows"
std::string counted(uint64_t number, std::string_view thing);

// "512 B", "1.5 MB"
std::string in_bytes(uint64_t size);

}  // namespace zebra::cli
