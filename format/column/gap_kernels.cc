#include "format/column/gap_kernels.h"

#include <array>

#include "format/base/bits.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "format/column/gap_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
#if HWY_TARGET == HWY_AVX3_DL
#include "format/lanes/avx512.h"
#endif

namespace zebra::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<int32_t, 16>;
constexpr Tag kTag;
constexpr size_t kLanes = hn::MaxLanes(kTag);

#if HWY_TARGET == HWY_AVX3_DL
template <size_t kWords, bool kOpen>
HWY_INLINE hn::Vec<Tag> load_moved(const void* from, uint64_t valid) {
  constexpr auto kValue = static_cast<uint32_t>(low_bits(kWords));
  const auto words =
      static_cast<__mmask16>(kWords == 1 ? valid : _pdep_u64(valid, UINT16_MAX / kValue) * kValue);
  const __m512i loaded = _mm512_loadu_si512(from);
  return {kOpen ? _mm512_maskz_mov_epi32(words, expand_words(loaded, words))
                : compress_words(loaded, words)};
}
#else
static_assert(kLanes <= 8);

// For each pattern of the validity of one register's values, where each word comes from. It is
// negative for a word that must be zero.
template <size_t kWords, bool kOpen>
constexpr auto kSources = [] {
  std::array<std::array<int32_t, kLanes>, size_t{1} << (kLanes / kWords)> sources{};
  for (size_t valid = 0; valid < sources.size(); ++valid) {
    sources[valid].fill(INT32_MIN);
    for (int32_t word = 0, kept = 0; word < int32_t{kLanes}; ++word) {
      if ((valid >> word / kWords & 1) == 0) continue;
      sources[valid][kOpen ? word : kept] = kOpen ? kept : word;
      ++kept;
    }
  }
  return sources;
}();

template <size_t kWords, bool kOpen>
HWY_INLINE hn::Vec<Tag> load_moved(const void* from, uint64_t valid) {
  const auto sources = hn::LoadU(kTag, kSources<kWords, kOpen>[valid].data());
  const auto lanes = hn::IndicesFromVec(kTag, hn::And(sources, hn::Set(kTag, kLanes - 1)));
  const auto moved =
      hn::TableLookupLanes(hn::LoadU(kTag, static_cast<const int32_t*>(from)), lanes);
  return hn::AndNot(hn::BroadcastSignBit(sources), moved);
}
#endif

// Moves the values of the rows in `valid`, which are as many as a register holds, or one.
template <size_t kWidth, size_t kRows, bool kOpen>
HWY_INLINE void move_values(const uint8_t* from, uint64_t valid, uint8_t* to) {
  if constexpr (kRows == 1) {
    using Value = std::array<uint8_t, kWidth>;
    static constexpr Value kZero{};
    store(to, load<Value>(kOpen && valid == 0 ? kZero.data() : from));
  } else {
    hn::StoreU(load_moved<kWidth / 4, kOpen>(from, valid), kTag, reinterpret_cast<int32_t*>(to));
  }
}

template <size_t kWidth, bool kOpen>
size_t move_all(const uint8_t* from, const uint8_t* valid, size_t rows, uint8_t* to) {
  constexpr size_t kRows = kWidth < 4 || kWidth >= 4 * kLanes ? 1 : 4 * kLanes / kWidth;
  size_t values = 0;
  for (size_t first = 0; first < rows; first += 64) {
    uint64_t word = load<uint64_t>(valid + first / 8) & low_bits(rows - first);
    const size_t end = std::min(first + 64, rows);
#pragma GCC unroll 4
    for (size_t row = first; row < end; row += kRows, word >>= kRows) {
      const uint64_t these = word & low_bits(kRows);
      move_values<kWidth, kRows, kOpen>(from + (kOpen ? values : row) * kWidth, these,
                                        to + (kOpen ? row : values) * kWidth);
      values += hwy::PopCount(these);
    }
  }
  return values;
}

template <bool kOpen>
size_t move(const void* values, size_t width, const uint8_t* valid, size_t rows, void* out) {
  constexpr std::array kByWidth = {move_all<1, kOpen>, move_all<2, kOpen>, move_all<4, kOpen>,
                                   move_all<8, kOpen>, move_all<16, kOpen>};
  return kByWidth[std::countr_zero(width)](static_cast<const uint8_t*>(values), valid, rows,
                                           static_cast<uint8_t*>(out));
}

size_t close(const void* values, size_t width, const uint8_t* valid, size_t rows, void* out) {
  return move<false>(values, width, valid, rows, out);
}

void open(const void* values, size_t width, const uint8_t* valid, size_t rows, void* out) {
  move<true>(values, width, valid, rows, out);
}

void add_opened(const uint32_t* amounts, unsigned shift, const uint8_t* marks, size_t count,
                uint32_t* values) {
  auto* words = reinterpret_cast<int32_t*>(values);
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i += kLanes) {
    const uint64_t these = load<uint16_t>(marks + i / 8) >> (i % 8) & low_bits(kLanes);
    const auto opened =
        hn::ShiftLeftSame(load_moved<1, true>(amounts, these), static_cast<int>(shift));
    hn::StoreU(hn::Add(hn::LoadU(kTag, words + i), opened), kTag, words + i);
    amounts += hwy::PopCount(these);
  }
}

HWY_INLINE uint64_t extract_bits(uint64_t bits, uint64_t mask) {
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2
  return _pext_u64(bits, mask);
#else
  uint64_t kept = 0;
  for (uint64_t next = 1; mask != 0; mask &= mask - 1, next <<= 1) {
    if ((bits & mask & -mask) != 0) kept |= next;
  }
  return kept;
#endif
}

size_t close_bits(const uint8_t* values, const uint8_t* valid, size_t rows, uint8_t* out) {
  size_t count = 0;
  uint64_t unfinished = 0;
  for (size_t first = 0; first < rows; first += 64) {
    const uint64_t mask = load<uint64_t>(valid + first / 8) & low_bits(rows - first);
    const uint64_t kept = extract_bits(load<uint64_t>(values + first / 8), mask);
    const size_t used = count % 64;
    unfinished |= kept << used;
    store(out + count / 64 * 8, unfinished);
    count += hwy::PopCount(mask);
    if (used + hwy::PopCount(mask) >= 64) unfinished = kept >> 1 >> (63 - used);
  }
  store(out + count / 64 * 8, unfinished);
  return count;
}

}  // namespace
}  // namespace zebra::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zebra {

HWY_EXPORT(close);
HWY_EXPORT(open);
HWY_EXPORT(add_opened);
HWY_EXPORT(close_bits);

size_t close_gaps(const void* values, size_t width, const uint8_t* valid, size_t rows, void* out) {
  return HWY_DYNAMIC_DISPATCH(close)(values, width, valid, rows, out);
}

void open_gaps(const void* values, size_t width, const uint8_t* valid, size_t rows, void* out) {
  HWY_DYNAMIC_DISPATCH(open)(values, width, valid, rows, out);
}

void add_to_marked(const uint32_t* amounts, unsigned shift, const uint8_t* marks, size_t count,
                   uint32_t* values) {
  HWY_DYNAMIC_DISPATCH(add_opened)(amounts, shift, marks, count, values);
}

size_t select_bits(const uint8_t* values, const uint8_t* valid, size_t rows, uint8_t* out) {
  return HWY_DYNAMIC_DISPATCH(close_bits)(values, valid, rows, out);
}

}  // namespace zebra
#endif
