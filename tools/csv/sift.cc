#include "tools/csv/sift.h"

#include <algorithm>
#include <span>

namespace zebra::cli {
namespace {

constexpr size_t kRunsTried = 16;

class Sifter {
 public:
  Sifter(std::string_view chunk, const std::function<void(std::string_view)>& check,
         SiftedChunk& result)
      : chunk_(chunk), check_(check), result_(result) {}

  // `bounds` has the start of each row, and the end of the last.
  void split(std::span<const size_t> bounds) {
    const size_t rows = bounds.size() - 1;
    const size_t step = (rows + kRunsTried - 1) / kRunsTried;
    for (size_t first = 0; first < rows; first += step) {
      take(bounds.subspan(first, std::min(step, rows - first) + 1));
    }
  }

 private:
  void take(std::span<const size_t> bounds) {
    const std::string_view text = chunk_.substr(bounds.front(), bounds.back() - bounds.front());
    try {
      check_(text);
      result_.sound.append(text.data(), text.size());
    } catch (const RowFault& fault) {
      if (bounds.size() > 2) return split(bounds);
      result_.refused.push_back({{result_.lines, fault.column, fault.problem},
                                 std::string(text.substr(0, text.find_last_not_of("\r\n") + 1))});
    }
    result_.lines += count_line_ends(text);
  }

  std::string_view chunk_;
  const std::function<void(std::string_view)>& check_;
  SiftedChunk& result_;
};

}  // namespace

SiftedChunk sift(std::string_view chunk, const Dialect& dialect,
                 const std::function<void(std::string_view)>& check) {
  std::vector<size_t> bounds = {0};
  each_row_end(chunk, dialect, [&](size_t end) { bounds.push_back(end); });
  SiftedChunk result{.sound = Buffer(0)};
  Sifter(chunk, check, result).split(bounds);
  try {
    check(chunk.substr(bounds.back()));
  } catch (const RowFault& fault) {
    throw RowFault{result.lines + fault.line, fault.column, fault.problem};
  }
  return result;
}

}  // namespace zebra::cli
