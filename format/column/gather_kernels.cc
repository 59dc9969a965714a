#include "format/column/gather_kernels.h"

#include <cstring>

#include "format/base/bytes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "format/column/gather_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace zebra::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <size_t kBlock>
HWY_INLINE void copy_block(const uint8_t* from, uint8_t* to) {
  constexpr hn::CappedTag<uint8_t, kBlock> kTag;
  if constexpr (hn::MaxLanes(kTag) > 16) {
    for (size_t i = 0; i < kBlock; i += hn::Lanes(kTag))
      hn::StoreU(hn::LoadU(kTag, from + i), kTag, to + i);
  } else {
    std::memcpy(to, from, kBlock);
  }
}

template <typename Function>
HWY_INLINE auto with_block(size_t size, Function function) {
  switch (size) {
    case 1:
      return function.template operator()<1>();
    case 4:
      return function.template operator()<4>();
    case 8:
      return function.template operator()<8>();
    case 16:
      return function.template operator()<16>();
    case 32:
      return function.template operator()<32>();
    default:
      return function.template operator()<kLargestBlock>();
  }
}

void copy_equal(const uint8_t* values, [[maybe_unused]] size_t size, size_t width,
                const uint32_t* rows, size_t count, uint8_t* to) {
#if HWY_TARGET != HWY_SCALAR
  if (width == 1 && size <= 16) {
    const hn::Full128<uint8_t> bytes;
    const hn::CappedTag<int32_t, 16> words;
    const hn::Rebind<uint8_t, decltype(words)> narrow;
    const auto table = hn::LoadU(bytes, values);
    for (size_t i = 0; i < count; i += hn::Lanes(words)) {
      const auto keys =
          hn::DemoteTo(narrow, hn::LoadU(words, reinterpret_cast<const int32_t*>(rows + i)));
      hn::StoreU(hn::TableLookupBytes(table, keys), narrow, to + i);
    }
    return;
  }
#endif
  with_block(block_size_for(width), [=]<size_t kBlock>() HWY_ATTR {
#pragma GCC unroll 8
    for (size_t i = 0; i < count; ++i) copy_block<kBlock>(values + rows[i] * width, to + i * width);
  });
}

size_t copy_padded(const uint8_t* blocks, const uint8_t* lengths, size_t block_size,
                   const uint32_t* rows, size_t count, uint8_t* to, size_t at, uint32_t* ends) {
  return with_block(block_size, [=]<size_t kBlock>() HWY_ATTR {
    size_t end = at;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; ++i) {
      const size_t row = rows[i];
      const size_t length = lengths[row];
      copy_block<kBlock>(blocks + row * kBlock, to + end);
      end += length;
      ends[i] = static_cast<uint32_t>(end);
    }
    return end;
  });
}

constexpr GatherKernels kKernels = {.copy_equal = copy_equal, .copy_padded = copy_padded};

const GatherKernels* gather_table() { return &kKernels; }

}  // namespace
}  // namespace zebra::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zebra {

HWY_EXPORT(gather_table);

const GatherKernels& gather_kernels() { return *HWY_DYNAMIC_DISPATCH(gather_table)(); }

}  // namespace zebra
#endif
