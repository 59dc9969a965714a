#pragma once

#include "format/column/text_column.h"

namespace zebra {

// Appends rows [first, first + count) of a text column, without regard to nulls.
inline void append_text_rows(const Column& from, size_t first, size_t count, Column& out) {
  const uint32_t* starts = text_offsets(from) + first;
  const auto shift = static_cast<uint32_t>(out.values.size() - starts[0]);
  out.values.append(from.values.data() + starts[0], starts[count] - starts[0]);
  uint32_t* ends = add_text_rows(out, count);
  for (size_t i = 0; i < count; ++i) ends[i] = starts[i + 1] + shift;
}

}  // namespace zebra
