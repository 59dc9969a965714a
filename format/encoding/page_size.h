#pragma once

#include <cstddef>

#include "format/lanes/vector_format.h"

namespace zebra {

// All pages of a chunk but the last have the same number of rows, a power of two. So the pages of
// any two columns line up, and each starts on a byte of a bitmap.
constexpr size_t kMinPageRows = 8;
constexpr size_t kMaxPageRows = 4096;

// The most that the values of a chunk take when decoded, without offsets, unless its stripe is one
// row.
constexpr size_t kMaxChunkBytes = size_t{64} << 20;

// The most items that one list column holds in a stripe, and in a stripe of one row.
constexpr size_t kMaxChunkItems = size_t{1} << 24;
constexpr size_t kMaxRowItems = size_t{1} << 27;

using PageLane = LaneArray<kMaxPageRows>;

}  // namespace zebra
