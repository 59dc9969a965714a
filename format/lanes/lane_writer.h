#pragma once

#include <cstddef>
#include <cstdint>

#include "format/lanes/packing.h"
#include "format/lanes/vector_format.h"
#include "zebra/buffer.h"

namespace zebra {

// Encodes lanes that are alike, such as the same lane of one page after another. Trying every kind
// of vector costs more than writing one, so a choice is kept for as long as it does well.
class LaneWriter {
 public:
  // `values` must have the slack of a Buffer.
  void write(const uint32_t* values, size_t count, Buffer& out);

  struct Choice {
    VectorKind kind = VectorKind::Packed;
    Packing packing;  // Of the values, the steps or the lengths of the runs.
    size_t size = 0;
  };

 private:
  void write_vector(const uint32_t* values, size_t count, Buffer& out);

  Choice choice_;
  size_t uses_left_ = 0;
};

// About how many bits each of `count > 0` values would take in a lane, judged by a few vectors.
double estimate_lane_bits(const uint32_t* values, size_t count);

// The same for each of `rows`, if only those in `valid` are stored. That is 0 if there are none.
// `valid` may be null.
double estimate_row_bits(const uint32_t* values, const uint8_t* valid, size_t rows);

}  // namespace zebra
