#include "format/column/text_column.h"

#include <algorithm>

#include "format/lanes/vector_format.h"

namespace zebra {

Column empty_column(const Type& type) {
  Column column;
  clear_column(type, column);
  return column;
}

void clear_column(const Type& type, Column& column) {
  column.length = 0;
  column.null_count = 0;
  if (type.id != TypeId::Null && !type.is_nested()) column.values.resize(0);
  column.children.resize(type.children.size());
  for (size_t i = 0; i < type.children.size(); ++i) {
    clear_column(type.children[i].type, column.children[i]);
  }
  if (!type.has_text_offsets() && !type.has_item_offsets()) return;
  column.offsets.resize(0);
  column.offsets.push(uint32_t{0});
}

uint8_t* add_stored_text(Buffer& values, uint64_t size) {
  require(values.size() + size <= kMaxColumnText, "it holds more text than a chunk can");
  return values.extend(size);
}

Extremes<uint32_t> length_extremes(const Column& column) {
  Extremes<uint32_t> all = {column.length == 0 ? 0 : UINT32_MAX, 0};
  for (size_t first = 0; first < column.length; first += kVectorSize) {
    const size_t count = std::min(kVectorSize, column.length - first);
    Vector lengths;
    text_lengths(column, first, count, lengths.data());
    const auto [min, max] = lane_kernels().extremes(lengths.data(), count);
    all = {std::min(all.min, min), std::max(all.max, max)};
  }
  return all;
}

}  // namespace zebra
