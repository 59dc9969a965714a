#include "format/base/bit_ranks.h"
#include "format/base/bits.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "format/base/bit_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Counting bits is one instruction, but not on every x86-64.

HWY_BEFORE_NAMESPACE();
namespace zebra::HWY_NAMESPACE {
namespace {

size_t count_set(const uint8_t* bits, size_t count) {
  size_t set = 0;
  for (size_t i = 0; i < count; i += 64) {
    set += hwy::PopCount(load<uint64_t>(bits + i / 8) & low_bits(count - i));
  }
  return set;
}

void rank_each(const uint8_t* bits, uint32_t* positions, size_t count) {
  size_t word = 0;
  size_t before_word = 0;
  for (size_t i = 0; i < count; ++i) {
    const uint32_t position = positions[i];
    for (; word < position / 64; ++word)
      before_word += hwy::PopCount(load<uint64_t>(bits + 8 * word));
    const uint64_t earlier = load<uint64_t>(bits + 8 * word) & low_bits(position % 64);
    positions[i] = static_cast<uint32_t>(before_word + hwy::PopCount(earlier));
  }
}

}  // namespace
}  // namespace zebra::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zebra {

HWY_EXPORT(count_set);
HWY_EXPORT(rank_each);

size_t count_bits(const uint8_t* bits, size_t count) {
  return HWY_DYNAMIC_DISPATCH(count_set)(bits, count);
}

void count_bits_before(const uint8_t* bits, uint32_t* positions, size_t count) {
  HWY_DYNAMIC_DISPATCH(rank_each)(bits, positions, count);
}

}  // namespace zebra
#endif
