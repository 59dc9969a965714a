#pragma once

#include <cstdint>
#include <limits>

#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra::rows {

constexpr size_t kMaxColumnText = std::numeric_limits<int32_t>::max();

inline const uint32_t* text_offsets(const Column& column) { return column.offsets.as<uint32_t>(); }

inline Column empty_column(const Type& type) {
  Column column;
  column.values.reserve(0);
  if (type.has_offsets()) column.offsets.push<int32_t>(0);
  return column;
}

}  // namespace zebra::rows

using namespace zebra::rows;
