#include "format/encoding/number_kernels.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <type_traits>

#include "format/base/bytes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "format/encoding/number_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Mostly plain loops, which the compiler vectorises for each target and each width.

HWY_BEFORE_NAMESPACE();
namespace zebra::HWY_NAMESPACE {
namespace {

// Values as `kWords` signed integers each. Of a 16-byte value only the low word has a rank here.
template <typename Signed, size_t kWords = 1>
struct Shape {
  using Word = Signed;
  using Offset = std::conditional_t<sizeof(Signed) == 8, uint64_t, uint32_t>;
  static constexpr size_t kStride = kWords;
};

#define ZEBRA_FOR_WIDTH(width, function, ...)             \
  ((width) == 1   ? function<Shape<int8_t>>(__VA_ARGS__)  \
   : (width) == 2 ? function<Shape<int16_t>>(__VA_ARGS__) \
   : (width) == 4 ? function<Shape<int32_t>>(__VA_ARGS__) \
   : (width) == 8 ? function<Shape<int64_t>>(__VA_ARGS__) \
                  : function<Shape<int64_t, 2>>(__VA_ARGS__))

Extremes<int64_t> clamped_extremes(const Int128* values, size_t count) {
  const auto [min, max] = std::minmax_element(values, values + count);
  const auto clamp = [](Int128 value) {
    return static_cast<int64_t>(std::clamp<Int128>(value, INT64_MIN, INT64_MAX));
  };
  return {clamp(*min), clamp(*max)};
}

template <typename S, typename Word = typename S::Word>
Extremes<int64_t> extremes_of(const Ranking ranking, const uint8_t* values, size_t count) {
  const auto* words = reinterpret_cast<const Word*>(values);
  Word min = std::numeric_limits<Word>::max();
  Word max = std::numeric_limits<Word>::min();
  Word overflow = 0;
  for (size_t i = 0; i < count; ++i) {
    const Word rank = ranking.convert(words[i * S::kStride]);
    min = std::min(min, rank);
    max = std::max(max, rank);
    if constexpr (S::kStride == 2) overflow |= words[2 * i + 1] ^ (rank >> 63);
  }
  if (overflow != 0) return clamped_extremes(reinterpret_cast<const Int128*>(values), count);
  return {min, max};
}

// The number that gives 1 when multiplied by `odd`, modulo 2^64. Each round doubles the right bits.
uint64_t inverse_of(uint64_t odd) {
  uint64_t inverse = odd;
  for (int round = 0; round < 5; ++round) inverse *= 2 - odd * inverse;
  return inverse;
}

// Divides by multiplying with the inverse, which turns anything but a multiple into a number too
// large to be an offset.
template <typename S, typename Word = typename S::Word, typename Offset = typename S::Offset>
bool offsets_of(const Ranking ranking, const Frame frame, const uint8_t* values, size_t count,
                uint32_t* HWY_RESTRICT low, uint32_t* HWY_RESTRICT high) {
  const auto* words = reinterpret_cast<const Word*>(values);
  const int twos = std::countr_zero(frame.step);
  const auto inverse = static_cast<Offset>(inverse_of(frame.step >> twos));
  const auto base = static_cast<Offset>(frame.base);
  Offset distances = 0;
  Offset largest = 0;
  for (size_t i = 0; i < count; ++i) {
    const Offset distance = static_cast<Offset>(ranking.convert(words[i * S::kStride])) - base;
    const Offset offset = inverse == 1 ? distance >> twos : (distance >> twos) * inverse;
    distances |= distance;
    largest = std::max(largest, offset);
    low[i] = static_cast<uint32_t>(offset);
    if constexpr (sizeof offset == 8) {
      if (high != nullptr) high[i] = static_cast<uint32_t>(offset >> 32);
    }
  }
  return largest <= frame.max_offset && (distances >> twos << twos) == distances;
}

// For a frame of one lane whose step fits in 32 bits, as nearly all do. Few targets multiply
// 64-bit integers, but all multiply 32-bit ones into them.
#if HWY_TARGET != HWY_SCALAR
template <size_t kWords, bool kHasStep>
void widen(const Frame frame, const uint32_t* low, size_t count, int64_t* out) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::CappedTag<uint64_t, 8 / kWords> tag;
  const hn::Rebind<uint32_t, decltype(tag)> narrow;
  const hn::Repartition<uint32_t, decltype(tag)> halves;
  const auto base = hn::Set(tag, static_cast<uint64_t>(frame.base));
  const auto step = hn::Set(halves, static_cast<uint32_t>(frame.step));
  auto* words = reinterpret_cast<uint64_t*>(out);
  const auto widen_register = [&](size_t i) HWY_ATTR {
    const auto offsets = hn::PromoteTo(tag, hn::LoadU(narrow, low + i));
    const auto ranks =
        hn::Add(base, kHasStep ? hn::MulEven(hn::BitCast(halves, offsets), step) : offsets);
    if constexpr (kWords == 1) {
      hn::StoreU(ranks, tag, words + i);
    } else {
      const auto signs =
          hn::BroadcastSignBit(hn::BitCast(hn::RebindToSigned<decltype(tag)>(), ranks));
      hn::StoreInterleaved2(ranks, hn::BitCast(tag, signs), tag, words + 2 * i);
    }
  };
  constexpr size_t kValuesInLine = kCacheLine / sizeof(uint64_t) / kWords;
#pragma GCC unroll 4
  for (size_t first = 0; first < count; first += kValuesInLine) {
    prefetch_output(words + kWords * first);
    for (size_t i = 0; i < kValuesInLine; i += hn::Lanes(tag)) widen_register(first + i);
  }
}
#endif

template <typename S, typename Word = typename S::Word, typename Offset = typename S::Offset>
void values_of(const Ranking ranking, const Frame frame, const uint32_t* HWY_RESTRICT low,
               const uint32_t* HWY_RESTRICT high, size_t count, uint8_t* values) {
  auto* HWY_RESTRICT words = reinterpret_cast<Word*>(values);
#if HWY_TARGET != HWY_SCALAR
  if constexpr (sizeof(Word) == 8) {
    if (high == nullptr && frame.step <= UINT32_MAX && ranking.flip == 0 && ranking.bias == 0) {
      return (frame.step == 1 ? widen<S::kStride, false> : widen<S::kStride, true>)(frame, low,
                                                                                    count, words);
    }
  }
#endif
  const auto step = static_cast<Offset>(frame.step);
  const auto base = static_cast<Offset>(frame.base);
  for (size_t i = 0; i < count; ++i) {
    Offset offset = low[i];
    if constexpr (sizeof offset == 8) {
      if (high != nullptr) offset |= Offset{high[i]} << 32;
    }
    const auto rank = static_cast<Word>(base + (step == 1 ? offset : offset * step));
    words[i * S::kStride] = ranking.convert(rank);
    if constexpr (S::kStride == 2) words[2 * i + 1] = rank >> 63;
  }
}

template <typename S, typename Word = typename S::Word>
void flags_of(const Ranking ranking, Extremes<int64_t> range, const uint8_t* values, size_t count,
              uint32_t* HWY_RESTRICT flags) {
  const auto* words = reinterpret_cast<const Word*>(values);
  for (size_t i = 0; i < count; ++i) {
    const Word rank = ranking.convert(words[i * S::kStride]);
    flags[i] = static_cast<uint32_t>(rank >= range.min) & static_cast<uint32_t>(rank <= range.max);
  }
}

void flag_ranks(const Ranking& ranking, Extremes<int64_t> range, const uint8_t* values,
                size_t count, uint32_t* flags) {
  ZEBRA_FOR_WIDTH(ranking.width, flags_of, ranking, range, values, count, flags);
}

Extremes<int64_t> rank_extremes(const Ranking& ranking, const uint8_t* values, size_t count) {
  return ZEBRA_FOR_WIDTH(ranking.width, extremes_of, ranking, values, count);
}

bool to_offsets(const Ranking& ranking, const Frame& frame, const uint8_t* values, size_t count,
                uint32_t* low, uint32_t* high) {
  return ZEBRA_FOR_WIDTH(ranking.width, offsets_of, ranking, frame, values, count, low, high);
}

void from_offsets(const Ranking& ranking, const Frame& frame, const uint32_t* low,
                  const uint32_t* high, size_t count, uint8_t* values) {
  ZEBRA_FOR_WIDTH(ranking.width, values_of, ranking, frame, low, high, count, values);
}

constexpr NumberKernels kKernels = {
    .rank_extremes = rank_extremes,
    .to_offsets = to_offsets,
    .from_offsets = from_offsets,
    .flag_ranks = flag_ranks,
};

const NumberKernels* number_table() { return &kKernels; }

}  // namespace
}  // namespace zebra::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zebra {

HWY_EXPORT(number_table);

const NumberKernels& number_kernels() { return *HWY_DYNAMIC_DISPATCH(number_table)(); }

}  // namespace zebra
#endif
