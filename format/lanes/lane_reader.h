#pragma once

#include <cstddef>
#include <cstdint>

#include "format/base/bytes.h"
#include "format/column/selection.h"

// The bytes of `page`, and `out`, must have the slack of a Buffer.

namespace zebra {

// Takes a lane of `wanted.rows` values from `page`, and writes those that are wanted to `out`,
// which has room for all. Vectors that hold none of them are stepped over.
void read_lane(ByteReader& page, const Selection& wanted, uint32_t* out);

inline void read_lane(ByteReader& page, size_t count, uint32_t* out) {
  read_lane(page, Selection::all(count), out);
}

// Throws unless `page` is long enough for a lane of `count` values. Call it before making room for
// a count that came from a file.
void require_lane(const ByteReader& page, uint64_t count);

}  // namespace zebra
