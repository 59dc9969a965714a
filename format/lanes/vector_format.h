#pragma once

#include <cstddef>
#include <cstdint>

#include "format/base/bytes.h"

// Whatever an encoding stores in a page, but for text, is a *lane*: a list of 32-bit integers whose
// length the reader knows. Arithmetic on them wraps. A lane is cut into vectors of 1,024, and each
// is a VectorHeader followed by:
//
//   Packed  the low `width` bits of each `value - base`, then a patch for each that needs more.
//           Value i lies in column i % 16 of a table of 32-bit words, which is stored by rows; down
//           a column, values follow each other from the lowest bit. A few patches are listed: each
//           is a signed integer of `patch_bytes`, with the position in its low 10 bits and the rest
//           above them. Many are marked: a bit for each value, then a Packed vector of the rests.
//   Delta   a Packed vector of the steps from each value to the next, starting at `base`.
//   Runs    a Packed or Delta vector of `base` values, then a Packed one of how often each repeats.

namespace zebra {

constexpr size_t kVectorSize = 1024;
constexpr size_t kPackedColumns = 16;
constexpr unsigned kPatchPositionBits = 10;
constexpr size_t kMarkedPatches = 1;  // In the place of `patch_bytes`.
constexpr size_t kMinPatchBytes = 2;
constexpr size_t kMaxPatchBytes = 6;

// A vector holds only vectors of earlier kinds.
enum class VectorKind : uint8_t { Packed, Delta, Runs };

struct VectorHeader {
  VectorKind kind : 2 = VectorKind::Packed;
  uint8_t width : 6 = 0;
  uint8_t patch_bytes = 0;
  uint16_t size = 0;  // Of what follows, so that a reader can step over it.
  uint32_t base = 0;
};
static_assert(sizeof(VectorHeader) == 8);

constexpr size_t packed_bytes(size_t count, unsigned width) {
  return ceil_div(ceil_div(count, kPackedColumns) * width, 32) * kPackedColumns * sizeof(uint32_t);
}

// Room for `kCount` integers, with the slack that kernels need.
template <size_t kCount>
struct alignas(64) LaneArray {
  uint32_t* data() { return values; }
  const uint32_t* data() const { return values; }
  uint32_t& operator[](size_t i) { return values[i]; }

  uint32_t values[kCount + 2 * kPackedColumns];
};

using Vector = LaneArray<kVectorSize>;

}  // namespace zebra
