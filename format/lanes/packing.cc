#include "format/lanes/packing.h"

#include <algorithm>
#include <array>
#include <bit>

#include "format/base/bits.h"
#include "format/lanes/lane_kernels.h"
#include "format/lanes/vector_format.h"

namespace zebra {
namespace {

// Patches are applied one by one, so each must earn a little more than its bytes.
constexpr size_t kPatchPenaltyBits = 4;

// Marked patches take as long to apply as a listed one for every tenth value.
constexpr size_t kMarkPenaltyShare = 20;
constexpr size_t kValuesSampledForMarks = 256;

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

size_t marked_size(size_t count, unsigned width, size_t patches, unsigned high_width) {
  return 2 * sizeof(VectorHeader) + packed_bytes(count, width) + bitmap_bytes(count) +
         packed_bytes(patches, high_width);
}

// The best packing with marked patches, going by a sample. It has no patches if none does well.
Packing choose_marked(const uint32_t* values, size_t count, Extremes<int64_t> range,
                      int64_t typical, size_t size_to_beat) {
  const size_t sampled = std::min(count, kValuesSampledForMarks);
  const auto [min, max] = range;
  Packing best = {.size = size_to_beat};
  unsigned best_high_width = 0;
  const auto try_packing = [&](int64_t base, unsigned width) {
    const size_t outside = lane_kernels().count_outside(
        values, sampled, static_cast<uint32_t>(base), static_cast<uint32_t>(low_bits(width)));
    const auto high_width = static_cast<unsigned>(
        std::bit_width(static_cast<uint64_t>(((max - base) >> width) - ((min - base) >> width))));
    const size_t patches = outside * count / sampled;
    const size_t size = marked_size(count, width, patches, high_width);
    if (size < best.size) {
      best = {static_cast<uint32_t>(base), width, patches, kMarkedPatches, size};
      best_high_width = high_width;
    }
    return 4 * outside < 3 * sampled;
  };
  for (auto width = static_cast<unsigned>(std::bit_width(static_cast<uint64_t>(max - min) >> 1));
       width-- > 0;) {
    if (marked_size(count, width, 0, 0) >= best.size) continue;
    const auto span = static_cast<int64_t>(low_bits(width));
    const int64_t centred = std::clamp(typical - span / 2, min, max - span);
    const bool is_hopeful = centred != min && try_packing(min, width);
    if (!try_packing(centred, width) && !is_hopeful) break;
  }
  if (best.patches == 0) return best;
  best.patches = lane_kernels().count_outside(values, count, best.base,
                                              static_cast<uint32_t>(low_bits(best.width)));
  best.size = marked_size(count, best.width, best.patches, best_high_width);
  return best;
}

void write_listed(const uint32_t* values, size_t count, const Packing& packing, Buffer& out) {
  uint8_t* at = out.extend(packing.patches * packing.patch_bytes);
  Vector positions;
  lane_kernels().find_outside(values, count, packing.base,
                              static_cast<uint32_t>(low_bits(packing.width)), positions.data());
  for (size_t i = 0; i < packing.patches; ++i, at += packing.patch_bytes) {
    const int64_t high = static_cast<int32_t>(values[positions[i]] - packing.base) >> packing.width;
    store(at, high << kPatchPositionBits | positions[i]);
  }
}

void write_marked(const uint32_t* values, size_t count, const Packing& packing, Buffer& out) {
  const LaneKernels& kernels = lane_kernels();
  std::array<uint8_t, kVectorSize / 8 + sizeof(uint64_t)> marks{};
  const auto span = static_cast<uint32_t>(low_bits(packing.width));
  kernels.mark_inside(values, count, packing.base + span + 1, ~span - 1, marks.data());
  out.append(marks.data(), bitmap_bytes(count));
  Vector high;
  kernels.select(values, count, marks.data(), high.data());
  kernels.high_bits(high.data(), packing.patches, packing.base, packing.width);
  write_packed(high.data(), packing.patches, choose_packing(high.data(), packing.patches, false),
               out);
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
  const Packing marked =
      choose_marked(values, count, {min, max}, typical, best_cost - best_cost / kMarkPenaltyShare);
  return marked.patches != 0 && marked.size < best.size ? marked : best;
}

void write_packed(const uint32_t* values, size_t count, const Packing& packing, Buffer& out) {
  const size_t start = out.size();
  uint8_t* table = out.extend(sizeof(VectorHeader) + packed_bytes(count, packing.width));
  lane_kernels().pack(values, count, packing.base, packing.width, table + sizeof(VectorHeader));
  if (packing.patches != 0) {
    (packing.patch_bytes == kMarkedPatches ? write_marked : write_listed)(values, count, packing,
                                                                          out);
  }
  VectorHeader header = {.patch_bytes = static_cast<uint8_t>(packing.patch_bytes),
                         .size = static_cast<uint16_t>(out.size() - start - sizeof header),
                         .base = packing.base};
  header.width = packing.width & 63U;
  store(out.data() + start, header);
}

}  // namespace zebra
