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
constexpr size_t kMarkPenaltyShare = 40;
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

unsigned width_of(int64_t span) {
  return static_cast<unsigned>(std::bit_width(static_cast<uint64_t>(span)));
}

// Keeps the best packing so far. The first is the one without patches.
class Search {
 public:
  Search(const uint32_t* values, size_t count) : values_(values), count_(count) {
    const auto extremes = lane_kernels().signed_extremes(values, count);
    min_ = extremes.min;
    max_ = extremes.max;
    full_width_ = width_of(max_ - min_);
    cost_ = sizeof(VectorHeader) + packed_bytes(count, full_width_);
    best_ = {.base = static_cast<uint32_t>(min_), .width = full_width_, .size = cost_};
  }

  const Packing& best() const { return best_; }

  // These two try widths [least, end).
  void try_listed(unsigned least, unsigned end) {
    const int64_t typical = typical_value(values_, count_);
    // Where most values are equal, as the steps of a sparse column are, this rules out most widths.
    if (values_[count_ / 3] == values_[2 * count_ / 3] && full_width_ > 1) list_from(typical, 0);
    for (unsigned width = std::min(end, full_width_); width-- > least;) {
      if (sizeof(VectorHeader) + packed_bytes(count_, width) >= cost_) continue;
      if (!list_from(base_around(typical, width), width)) break;
    }
    // With outliers on both sides, the bulk may fit in half the span once its start is known.
    const int64_t base = static_cast<int32_t>(best_.base);
    if (base == min_ || best_.width == 0) return;
    Vector offsets;
    std::copy_n(values_, count_, offsets.data());
    lane_kernels().add_to_each(offsets.data(), count_, -best_.base);
    list_from(base + lane_kernels().extremes(offsets.data(), count_).min, best_.width - 1);
  }

  void try_marked(unsigned least, unsigned end) {
    const int64_t typical = typical_value(values_, count_);
    const size_t size_to_beat = cost_ - cost_ / kMarkPenaltyShare;
    Marked best = {.size = size_to_beat};
    // Returns false if narrower widths are hopeless.
    const auto sample = [&](int64_t base, unsigned width) {
      const Marked marked = mark_from(base, width, std::min(count_, kValuesSampledForMarks));
      if (marked.size < best.size) best = marked;
      return 4 * marked.patches < 3 * count_;
    };
    for (unsigned width = std::min(end, full_width_); width-- > least;) {
      if (marked_size(count_, width, 0, 0) >= best.size) continue;
      const int64_t centred = base_around(typical, width);
      const bool is_hopeful = centred != min_ && sample(min_, width);
      if (!sample(centred, width) && !is_hopeful) break;
    }
    if (best.size == size_to_beat) return;
    best = mark_from(best.base, best.width, count_);
    if (best.size >= best_.size) return;
    best_ = {static_cast<uint32_t>(best.base), best.width, best.patches, kMarkedPatches, best.size};
  }

 private:
  struct Marked {
    int64_t base = 0;
    unsigned width = 0;
    size_t patches = 0;
    size_t size = 0;
  };

  int64_t base_around(int64_t value, unsigned width) const {
    const auto span = static_cast<int64_t>(low_bits(width));
    return std::clamp(value - span / 2, min_, max_ - span);
  }

  size_t count_outside(int64_t base, unsigned width, size_t count) const {
    return lane_kernels().count_outside(values_, count, static_cast<uint32_t>(base),
                                        static_cast<uint32_t>(low_bits(width)));
  }

  // Returns false if narrower widths are hopeless.
  bool list_from(int64_t base, unsigned width) {
    const size_t patches = count_outside(base, width, count_);
    const size_t patch_bytes = patch_bytes_for(std::max(max_ - base, base - min_), width);
    const size_t size = sizeof(VectorHeader) + packed_bytes(count_, width) + patches * patch_bytes;
    if (const size_t cost = size + patches * kPatchPenaltyBits / 8; cost < cost_) {
      best_ = {static_cast<uint32_t>(base), width, patches, patch_bytes, size};
      cost_ = cost;
    }
    return patches * patch_bytes < cost_;
  }

  // Going by the first `sampled` values.
  Marked mark_from(int64_t base, unsigned width, size_t sampled) const {
    const size_t patches = count_outside(base, width, sampled) * count_ / sampled;
    const unsigned high_width = width_of(((max_ - base) >> width) - ((min_ - base) >> width));
    return {base, width, patches, marked_size(count_, width, patches, high_width)};
  }

  const uint32_t* values_;
  size_t count_;
  int64_t min_;
  int64_t max_;
  unsigned full_width_;
  Packing best_;
  size_t cost_;  // Its size, and something for its patches.
};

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
  write_packed(high.data(), packing.patches, choose_packing(high.data(), packing.patches, {}), out);
}

}  // namespace

Packing choose_packing(const uint32_t* values, size_t count) {
  Search search(values, count);
  search.try_listed(0, 32);
  search.try_marked(0, 32);
  return search.best();
}

Packing choose_packing(const uint32_t* values, size_t count, const Packing& model) {
  Search search(values, count);
  const unsigned least = std::max(model.width, 1U) - 1;
  if (model.patch_bytes == kMarkedPatches) search.try_marked(least, model.width + 2);
  if (model.patch_bytes > kMarkedPatches) search.try_listed(least, model.width + 2);
  return search.best();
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
