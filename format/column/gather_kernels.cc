#include "format/column/gather_kernels.h"

#include "format/base/bits.h"
#include "format/lanes/lane_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "format/column/gather_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
#if HWY_TARGET == HWY_AVX3_DL
#include "format/lanes/avx512.h"
#endif

namespace zebra::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A vector stays in a register, where the compiler would keep an array on the stack.
template <size_t kSize>
struct [[gnu::packed, gnu::may_alias]] Block {
  using Bytes [[gnu::vector_size(kSize)]] = uint8_t;

  static Block& at(uint8_t* place) { return *reinterpret_cast<Block*>(place); }

  Bytes bytes;
};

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

// Values go eight at a time, all loaded before any is stored: where speculation is restricted, as
// in many clouds, a load waits until the addresses of all earlier stores are known.
constexpr size_t kGroup = 8;

template <size_t kBlock>
void copy_equal_blocks(const PaddedValues values, const uint32_t* codes, size_t count,
                       uint8_t* to) {
  const auto* blocks = reinterpret_cast<const Block<kBlock>*>(values.blocks);
  const size_t length = values.lengths[0];
  size_t first = 0;
  for (; first + kGroup <= count; first += kGroup) {
    prefetch_output(to);
#pragma GCC unroll 8
    for (size_t i = 0; i < kGroup; ++i, to += length) {
      Block<kBlock>::at(to).bytes = blocks[codes[first + i] & values.code_mask].bytes;
    }
  }
  for (; first < count; ++first, to += length) {
    Block<kBlock>::at(to).bytes = blocks[codes[first] & values.code_mask].bytes;
  }
}

#if HWY_TARGET != HWY_SCALAR
// For values of 2 to 4 bytes, which are looked up as words and then closed up.
void copy_words(const PaddedValues values, const uint32_t* codes, size_t count, uint8_t* to) {
  const hn::Full128<uint8_t> bytes;
  const hn::Full128<uint64_t> pairs;
  const size_t length = values.lengths[0];
  uint8_t places[16];
  for (size_t i = 0; i < 16; ++i)
    places[i] = static_cast<uint8_t>((i / length * 4 + i % length) % 16);
  const auto sources = hn::LoadU(bytes, places);
  const auto* words = reinterpret_cast<const uint32_t*>(values.blocks);
  const uint64_t masks = values.code_mask * uint64_t{0x100000001};
  const auto two_values = [&](size_t i) HWY_ATTR {
    const uint64_t two = load<uint64_t>(codes + i) & masks;
    return hn::Set(pairs, words[static_cast<uint32_t>(two)] | uint64_t{words[two >> 32]} << 32);
  };
#pragma GCC unroll 2
  for (size_t i = 0; i < count; i += 4, to += 4 * length) {
    prefetch_output(to);
    const auto four = hn::InterleaveLower(two_values(i), two_values(i + 2));
    hn::StoreU(hn::TableLookupBytes(hn::BitCast(bytes, four), sources), bytes, to);
  }
}
#endif

#if HWY_TARGET == HWY_AVX3_DL
// Calls `use` with a function from a register's worth of codes to their blocks, if the table fits
// in registers.
template <typename Word, typename Use>
HWY_INLINE bool with_blocks_in_registers(const PaddedValues& values, size_t count, Use use) {
  const hn::Full512<Word> words;
  const hn::Rebind<uint32_t, decltype(words)> narrow;
  return with_register_table<Word>(
      values.blocks, values.code_mask + size_t{1}, count, [&](const auto& table) HWY_ATTR {
        use([&](const uint32_t* codes) HWY_ATTR {
          if constexpr (sizeof(Word) == 4) {
            return table.look_up(hn::LoadU(words, codes).raw);
          } else {
            return table.look_up(hn::PromoteTo(words, hn::LoadU(narrow, codes)).raw);
          }
        });
      });
}

template <typename Word>
bool copy_equal_from_registers(const PaddedValues& values, const uint32_t* codes, size_t count,
                               uint8_t* out) {
  const uint64_t kept = UINT64_MAX / low_bits(sizeof(Word)) * low_bits(values.lengths[0]);
  return with_blocks_in_registers<Word>(values, count, [=](auto blocks_of) HWY_ATTR {
    uint8_t* to = out;
    for (size_t i = 0; i < count; i += 64 / sizeof(Word), to += hwy::PopCount(kept)) {
      prefetch_output(to);
      _mm512_storeu_si512(to, compress_bytes(blocks_of(codes + i), kept));
    }
  });
}

// For blocks that end in their length. Writes the lengths, which may replace the codes.
void copy_squeezed(const PaddedValues values, const uint32_t* codes, size_t count, uint8_t* out,
                   uint32_t* lengths) {
  const hn::Full512<uint8_t> bytes;
  const auto places = hn::And(hn::Iota(bytes, 0), hn::Set(bytes, 7));
  const auto last_places =
      hn::Or(hn::And(hn::Iota(bytes, 0), hn::Set(bytes, 15)), hn::Set(bytes, 7));
  const auto copy = [=](auto blocks_of) HWY_ATTR {
    uint8_t* to = out;
    for (size_t i = 0; i < count; i += 8) {
      const hn::Vec512<uint8_t> blocks = {blocks_of(codes + i)};
      const uint64_t kept = hn::Lt(places, hn::TableLookupBytes(blocks, last_places)).raw;
      prefetch_output(to);
      _mm512_storeu_si512(to, compress_bytes(blocks.raw, kept));
      to += hwy::PopCount(kept);
      _mm512_mask_cvtepi64_storeu_epi32(lengths + i, UINT8_MAX,
                                        hn::ShiftRight<56>(hn::Vec512<uint64_t>{blocks.raw}).raw);
    }
  };
  if (with_blocks_in_registers<uint64_t>(values, count, copy)) return;
  copy([=](const uint32_t* eight) HWY_ATTR {
    const auto block = [&](size_t i) {
      return load<int64_t>(values.blocks + size_t{8} * (eight[i] & values.code_mask));
    };
    return _mm512_set_epi64(block(7), block(6), block(5), block(4), block(3), block(2), block(1),
                            block(0));
  });
}
#endif

void copy_equal(const PaddedValues& values, const uint32_t* codes, size_t count, uint8_t* to) {
#if HWY_TARGET != HWY_SCALAR
  if (values.lengths[0] == 1 && values.code_mask < 16) {
    const hn::CappedTag<int32_t, 16> words;
    const hn::Rebind<uint8_t, decltype(words)> bytes;
    const auto table = hn::LoadU(hn::Full128<uint8_t>(), values.blocks);
    const auto mask = hn::Set(words, static_cast<int32_t>(values.code_mask));
    for (size_t i = 0; i < count; i += hn::Lanes(words)) {
      const auto keys =
          hn::And(hn::LoadU(words, reinterpret_cast<const int32_t*>(codes + i)), mask);
      hn::StoreU(hn::TableLookupBytes(table, hn::DemoteTo(bytes, keys)), bytes, to + i);
    }
    return;
  }
#if HWY_TARGET == HWY_AVX3_DL
  if (values.block_size == 4 && copy_equal_from_registers<uint32_t>(values, codes, count, to))
    return;
  if (values.block_size == 8 && copy_equal_from_registers<uint64_t>(values, codes, count, to))
    return;
#endif
  if (values.block_size == 4 && count >= 64) return copy_words(values, codes, count, to);
#endif
  with_block(values.block_size, [&]<size_t kBlock>() HWY_ATTR {
    copy_equal_blocks<kBlock>(values, codes, count, to);
  });
}

template <size_t kBlock, size_t kCount>
HWY_INLINE uint32_t copy_group(const PaddedValues& values, const uint32_t* codes, uint8_t* to,
                               uint32_t at, uint32_t* ends) {
  typename Block<kBlock>::Bytes blocks[kCount];
  uint32_t starts[kCount + 1] = {at};
#pragma GCC unroll 8
  for (size_t i = 0; i < kCount; ++i) {
    const size_t code = codes[i] & values.code_mask;
    blocks[i] = reinterpret_cast<const Block<kBlock>*>(values.blocks)[code].bytes;
    ends[i] = starts[i + 1] = starts[i] + values.lengths[code];
  }
#pragma GCC unroll 8
  for (size_t i = 0; i < kCount; ++i) Block<kBlock>::at(to + starts[i]).bytes = blocks[i];
  return starts[kCount];
}

size_t copy_unequal(const PaddedValues& padded, const uint32_t* codes, size_t count, uint8_t* to,
                    size_t at, uint32_t* ends) {
#if HWY_TARGET == HWY_AVX3_DL
  if (padded.ends_in_length && count >= 32) {
    copy_squeezed(padded, codes, count, to + at, ends);
    lane_kernels().running_sums(ends, count, static_cast<uint32_t>(at), ends);
    return ends[count - 1];
  }
#endif
  return with_block(padded.block_size, [=, values = padded]<size_t kBlock>() HWY_ATTR {
    constexpr size_t kCount = kBlock > HWY_MAX(HWY_MAX_BYTES, 16) ? 1 : kGroup;
    auto end = static_cast<uint32_t>(at);
    size_t first = 0;
    for (; first + kCount <= count; first += kCount) {
      prefetch_output(to + end);
      if (kBlock > 16) prefetch_output(to + end + 64);
      end = copy_group<kBlock, kCount>(values, codes + first, to, end, ends + first);
    }
    for (; first < count; ++first)
      end = copy_group<kBlock, 1>(values, codes + first, to, end, ends + first);
    return end;
  });
}

constexpr GatherKernels kKernels = {.copy_equal = copy_equal, .copy_unequal = copy_unequal};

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
