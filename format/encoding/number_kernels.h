#pragma once

#include <cstddef>
#include <cstdint>

#include "format/encoding/rank.h"
#include "format/lanes/lane_kernels.h"

namespace zebra {

// Ranks that fit in 64 bits, written as `base + offset * step`. This is the stored form.
struct Frame {
  int64_t base = 0;
  uint64_t step = 1;
  uint64_t max_offset = 0;
};

// The inner loops between values and lanes, compiled once for each instruction set. An offset is
// split into a low and a high lane; `high` is null if no offset needs it.
struct NumberKernels {
  // Ranks beyond 64 bits count as the nearest that is within. Requires `count > 0`.
  Extremes<int64_t> (*rank_extremes)(const Ranking& ranking, const uint8_t* values, size_t count);

  // Returns false if a value lies between two steps.
  bool (*to_offsets)(const Ranking& ranking, const Frame& frame, const uint8_t* values,
                     size_t count, uint32_t* low, uint32_t* high);
  void (*from_offsets)(const Ranking& ranking, const Frame& frame, const uint32_t* low,
                       const uint32_t* high, size_t count, uint8_t* values);

  // Gives 1 for each rank in `range` and 0 for the others. Requires a width of at most 8.
  void (*flag_ranks)(const Ranking& ranking, Extremes<int64_t> range, const uint8_t* values,
                     size_t count, uint32_t* flags);
};

const NumberKernels& number_kernels();

}  // namespace zebra
