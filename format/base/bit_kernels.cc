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

}  // namespace
}  // namespace zebra::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zebra {

HWY_EXPORT(count_set);

size_t count_bits(const uint8_t* bits, size_t count) {
  return HWY_DYNAMIC_DISPATCH(count_set)(bits, count);
}

}  // namespace zebra
#endif
