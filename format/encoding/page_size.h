#pragma once

#include <cstddef>

#include "format/lanes/vector_format.h"

namespace zebra {

// All pages of a chunk but the last have the same number of rows, a power of two. So the pages of
// any two columns line up, and each starts on a byte of a bitmap.
constexpr size_t kMinPageRows = 8;
constexpr size_t kMaxPageRows = 4096;

// The most that the values of a chunk take when decoded, without offsets, unless there is only one.
constexpr size_t kMaxChunkBytes = size_t{64} << 20;

using PageLane = LaneArray<kMaxPageRows>;

}  // namespace zebra
