#pragma once

#include <cstddef>
#include <cstdint>

#include "format/column/selection.h"
#include "format/encoding/page_size.h"
#include "format/nest/stored_source.h"
#include "format/scan/row_range.h"
#include "zebra/buffer.h"

namespace zebra {

// A window (see StoredSource) with its mask.
class Window {
 public:
  // The least window that holds `wanted`, of a column that has at most `length` values.
  Window(const RowRanges& wanted, size_t length) : Window(wanted, length, kMaxPageRows) {}

  // The least that `source` takes.
  Window(const RowRanges& wanted, const StoredSource& source)
      : Window(wanted, SIZE_MAX, source.window_step()) {}

  size_t first() const { return first_; }
  size_t length() const { return length_; }
  uint8_t* mask() { return mask_.data(); }

  // What the mask now selects. It lasts until the mask changes.
  Selection select();

 private:
  Window(const RowRanges& wanted, size_t length, size_t step);

  size_t first_ = 0;
  size_t length_ = 0;
  Buffer mask_;
  Buffer positions_;
};

// Calls `visit(begin, end)` for each longest run of wanted rows.
template <typename Visit>
void for_each_run(const Selection& wanted, Visit&& visit) {
  if (wanted.is_all()) return visit(size_t{0}, wanted.rows);
  size_t begin = 0;
  bool inside = false;
  for (size_t first = 0; first < wanted.rows; first += 64) {
    const uint64_t word = load<uint64_t>(wanted.bits + first / 8) & low_bits(wanted.rows - first);
    for (uint64_t edges = word ^ (word << 1 | uint64_t{inside}); edges != 0; edges &= edges - 1) {
      const size_t row = first + static_cast<size_t>(std::countr_zero(edges));
      if (inside) visit(begin, row);
      begin = row;
      inside = !inside;
    }
  }
  if (inside) visit(begin, wanted.rows);
}

}  // namespace zebra
