#include "format/predicate/code_set.h"

#include <algorithm>

#include "format/encoding/dictionary.h"
#include "format/lanes/lane_kernels.h"
#include "format/predicate/value_test.h"

namespace zebra {

CodeSet::CodeSet(const Codebook& codebook, const ValueTest& test)
    : ranges_(codebook.passing(test)) {
  if (ranges_.size() <= kMostRangesInPasses || codebook.max_code() >= kMaxDictionarySize) return;
  flags_.resize(codebook.max_code() + 1);
  for (const auto [low, high] : ranges_) std::fill_n(flags_.begin() + low, high - low + 1, 1);
}

void CodeSet::mark(uint32_t* codes, size_t count, uint8_t* bits) const {
  const LaneKernels& kernels = lane_kernels();
  if (ranges_.size() <= kMostRangesInPasses) {
    for (const auto [low, high] : ranges_) kernels.mark_inside(codes, count, low, high - low, bits);
  } else if (!flags_.empty()) {
    require(kernels.count_outside(codes, count, 0, static_cast<uint32_t>(flags_.size() - 1)) == 0,
            "a code has no value");
    kernels.look_up(flags_.data(), flags_.size(), codes, count, codes);
    kernels.mark_inside(codes, count, 1, 0, bits);
  } else {
    for (size_t i = 0; i < count; ++i) {
      const auto range = std::ranges::lower_bound(ranges_, codes[i], {}, &CodeRange::high);
      put_bit(bits, i, range != ranges_.end() && range->low <= codes[i]);
    }
  }
}

}  // namespace zebra
