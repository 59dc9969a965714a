#include "format/lanes/packing.h"

#include <algorithm>
#include <bit>

#include "format/base/bits.h"
#include "format/lanes/lane_kernels.h"
#include "format/lanes/vector_format.h"

namespace zebra {
namespace {

// Patches are applied one by one, so each must earn a little more than its bytes.
constexpr size_t kPatchPenaltyBits = 4;

// The median of three medians of three: near the bulk of the values, whatever the outliers.
int64_t typical_value(const uint32_t* values, size_t count) {
  const auto median = [](int32_t a, int32_t b, int32_t c) {
    return std::clamp(c, std::min(a, b), std::max(a, b));
  };
  const auto ninth = [&](size_t i) {
    return static_cast<int32_t>(values[(2 * i + 1) * count / 18]);
  };
  const auto third = [&](size_t i) { return median(ninth(i), ninth(i + 3), ninth(i + 6)); };
  return median(third(0), third(1), third(2));
}

// The bytes of a patch for values up to `distance` from the base, on either side.
size_t patch_bytes_for(int64_t distance, unsigned width) {
  const size_t high_bits = 1 + std::bit_width(static_cast<uint64_t>(distance) >> width);
  return ceil_div(kPatchPositionBits + high_bits, 8);
}

}  // namespace

Packing choose_packing(const uint32_t* values, size_t count, bool allow_patches) {
  const LaneKernels& kernels = lane_kernels();
  const auto extremes = kernels.signed_extremes(values, count);
  const int64_t min = extremes.min;
  const int64_t max = extremes.max;
  const auto full_width = static_cast<unsigned>(std::bit_width(static_cast<uint64_t>(max - min)));
  Packing best = {.base = static_cast<uint32_t>(min),
                  .width = full_width,
                  .size = sizeof(VectorHeader) + packed_bytes(count, full_width)};
  if (!allow_patches) return best;

  size_t best_cost = best.size;
  // Returns false if narrower widths are hopeless.
  const auto try_packing = [&](int64_t base, unsigned width) {
    Packing packing = {.base = static_cast<uint32_t>(base), .width = width};
    packing.patches =
        kernels.count_outside(values, count, packing.base, static_cast<uint32_t>(low_bits(width)));
    packing.patch_bytes = patch_bytes_for(std::max(max - base, base - min), width);
    const size_t patches_size = packing.patches * packing.patch_bytes;
    packing.size = sizeof(VectorHeader) + packed_bytes(count, width) + patches_size;
    const size_t cost = packing.size + packing.patches * kPatchPenaltyBits / 8;
    if (cost < best_cost) {
      best = packing;
      best_cost = cost;
    }
    return patches_size < best_cost;
  };
  const int64_t typical = typical_value(values, count);
  // Where most values are equal, as the steps of a sparse column are, this rules out most widths.
  if (values[count / 3] == values[2 * count / 3] && full_width > 1) try_packing(typical, 0);
  for (unsigned width = full_width; width-- > 0;) {
    if (sizeof(VectorHeader) + packed_bytes(count, width) >= best_cost) continue;
    const auto span = static_cast<int64_t>(low_bits(width));
    if (!try_packing(std::clamp(typical - span / 2, min, max - span), width)) break;
  }
  // With outliers on both sides, the bulk may fit in half the span once its start is known.
  const int64_t base = static_cast<int32_t>(best.base);
  if (base != min && best.width != 0) {
    Vector offsets;
    std::copy_n(values, count, offsets.data());
    kernels.add_to_each(offsets.data(), count, -best.base);
    try_packing(base + kernels.extremes(offsets.data(), count).min, best.width - 1);
  }
  return best;
}

void write_packed(const uint32_t* values, size_t count, const Packing& packing, Buffer& out) {
  const LaneKernels& kernels = lane_kernels();
  VectorHeader header = {.patch_bytes = static_cast<uint8_t>(packing.patch_bytes),
                         .size = static_cast<uint16_t>(packing.size - sizeof header),
                         .base = packing.base};
  header.width = packing.width & 63U;
  out.push(header);
  uint8_t* at = out.extend(header.size);
  kernels.pack(values, count, packing.base, packing.width, at);
  if (packing.patches == 0) return;

  at += packed_bytes(count, packing.width);
  Vector positions;
  kernels.find_outside(values, count, packing.base, static_cast<uint32_t>(low_bits(packing.width)),
                       positions.data());
  for (size_t i = 0; i < packing.patches; ++i, at += packing.patch_bytes) {
    const int64_t high = static_cast<int32_t>(values[positions[i]] - packing.base) >> packing.width;
    store(at, high << kPatchPositionBits | positions[i]);
  }
}

}  // namespace zebra
