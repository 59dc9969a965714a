#include "tools/output/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cwchar>
#include <utility>

#include "zebra/text.h"

namespace zebra::cli {

Grid::Grid(std::string alignments, size_t widest)
    : alignments_(std::move(alignments)), widest_(widest), widths_(alignments_.size()) {}

Grid::Cell Grid::fit(std::string_view text) const {
  Cell cell{printable(text)};
  size_t cut_width = 0;  // The most that leaves room for an ellipsis.
  size_t cut_size = 0;
  std::mbstate_t state{};
  for (size_t at = 0; at < cell.text.size();) {
    wchar_t character = L'?';
    const size_t size =
        std::mbrtowc(&character, cell.text.data() + at, cell.text.size() - at, &state);
    if (size > 4) state = {};
    at += size > 4 ? 1 : size;
    cell.width += static_cast<size_t>(std::abs(wcwidth(character)));
    if (cell.width > widest_) return {cell.text.substr(0, cut_size) + "…", cut_width + 1};
    if (cell.width < widest_) {
      cut_size = at;
      cut_width = cell.width;
    }
  }
  return cell;
}

void Grid::add(const std::vector<std::string>& cells) {
  std::vector<Cell>& row = rows_.emplace_back();
  for (size_t i = 0; i < cells.size(); ++i) {
    row.push_back(fit(cells[i]));
    widths_[i] = std::max(widths_[i], row[i].width);
  }
}

std::string Grid::to_string() const {
  std::string text;
  const auto end_line = [&] { text.erase(text.find_last_not_of(' ') + 1) += '\n'; };
  for (size_t r = 0; r < rows_.size(); ++r) {
    for (size_t i = 0; i < rows_[r].size(); ++i) {
      const Cell& cell = rows_[r][i];
      const std::string padding(widths_[i] - cell.width, ' ');
      text += (alignments_[i] == 'r' ? padding + cell.text : cell.text + padding) + "  ";
    }
    end_line();
    if (r + 1 != rule_before_) continue;
    for (const size_t width : widths_) text += fmt::format("{:─<{}}  ", "", width);
    end_line();
  }
  return text;
}

}  // namespace zebra::cli
