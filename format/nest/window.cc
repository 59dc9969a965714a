#include "format/nest/window.h"

namespace zebra {

Window::Window(const RowRanges& wanted, size_t length, size_t step) {
  if (!wanted.empty()) {
    first_ = wanted.front().begin & -step;
    length_ = std::min((wanted.back().end + step - 1) & -step, length) - first_;
  }
  mask_ = make_bits(length_, false);
  for (const RowRange& range : wanted) fill_bits(mask(), range.begin - first_, range.size(), true);
}

Selection Window::select() {
  Selection wanted = Selection::of(mask(), length_);
  if (wanted.count != 0 && wanted.is_sparse()) {
    positions_.resize(wanted.count * sizeof(uint32_t));
    wanted.list(positions_.as<uint32_t>());
    wanted.listed = positions_.as<uint32_t>();
  }
  return wanted;
}

}  // namespace zebra
