#include "format/lanes/lane_kernels.h"

#include <algorithm>
#include <array>
#include <utility>

#include "format/base/bits.h"
#include "format/lanes/vector_format.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "format/lanes/lane_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Plain loops are left to the compiler, which vectorises them for each target too.

HWY_BEFORE_NAMESPACE();
#if HWY_TARGET == HWY_AVX3_DL
#include "format/lanes/avx512.h"
#endif

namespace zebra::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<uint32_t, kPackedColumns>;
using Register = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr size_t kLanes = hn::MaxLanes(kTag);
constexpr size_t kRowBytes = kPackedColumns * sizeof(uint32_t);

HWY_INLINE Register splat(uint64_t value) { return hn::Set(kTag, static_cast<uint32_t>(value)); }

// One row of a Packed vector's table.
constexpr size_t kRegistersInRow = kPackedColumns / kLanes;
using Row = std::array<Register, kRegistersInRow>;

template <typename Function>
HWY_INLINE void for_each_register(Function function) {
#pragma GCC unroll 4
  for (size_t r = 0; r < kRegistersInRow; ++r) function(r);
}

// Highway's unaligned loads and stores take any address.
HWY_INLINE void load_row(const uint8_t* from, Row& row) {
  const auto* words = reinterpret_cast<const uint32_t*>(from);
  for_each_register([&](size_t r) HWY_ATTR { row[r] = hn::LoadU(kTag, words + r * kLanes); });
}

HWY_INLINE void store_row(const Row& row, uint8_t* to) {
  auto* words = reinterpret_cast<uint32_t*>(to);
  for_each_register([&](size_t r) HWY_ATTR { hn::StoreU(row[r], kTag, words + r * kLanes); });
}

HWY_INLINE uint64_t bits_from_mask(hn::Mask<Tag> mask) {
  uint8_t bytes[8] = {};
  hn::StoreMaskBits(kTag, mask, bytes);
  return load<uint64_t>(bytes);
}

HWY_INLINE uint64_t outside_bits(const uint32_t* values, uint32_t base, uint32_t span) {
  return bits_from_mask(hn::Gt(hn::Sub(hn::LoadU(kTag, values), splat(base)), splat(span)));
}

// Stores the lanes whose bit is set, and returns their number. Highway's Compress builds its table
// anew at every call.
HWY_INLINE size_t store_selected(Register value, uint64_t bits, uint32_t* out) {
  bits &= low_bits(kLanes);
#if HWY_TARGET == HWY_AVX3_DL
  hn::StoreU(Register{compress_words(value.raw, static_cast<uint16_t>(bits))}, kTag, out);
#else
  static_assert(kLanes <= 8);
  static constexpr auto kSources = [] {
    std::array<std::array<uint32_t, 8>, 256> sources{};
    for (size_t set = 0; set < sources.size(); ++set) {
      for (uint32_t lane = 0, kept = 0; lane < 8; ++lane) {
        if ((set >> lane & 1) != 0) sources[set][kept++] = lane;
      }
    }
    return sources;
  }();
  hn::StoreU(hn::TableLookupLanes(value, hn::SetTableIndices(kTag, kSources[bits].data())), kTag,
             out);
#endif
  return hwy::PopCount(bits);
}

template <typename T>
Extremes<T> extremes(const uint32_t* values, size_t count) {
  auto min = static_cast<T>(values[0]);
  T max = min;
  for (size_t i = 0; i < count; ++i) {
    min = std::min(min, static_cast<T>(values[i]));
    max = std::max(max, static_cast<T>(values[i]));
  }
  return {min, max};
}

uint64_t sum(const uint32_t* values, size_t count) {
  uint64_t total = 0;
  for (size_t i = 0; i < count; ++i) total += values[i];
  return total;
}

size_t count_outside(const uint32_t* values, size_t count, uint32_t base, uint32_t span) {
  uint32_t outside = 0;
  for (size_t i = 0; i < count; ++i) outside += values[i] - base > span ? 1 : 0;
  return outside;
}

size_t find_outside(const uint32_t* values, size_t count, uint32_t base, uint32_t span,
                    uint32_t* positions) {
  size_t found = 0;
  for (size_t i = 0; i < count; i += kLanes) {
    const uint64_t outside = outside_bits(values + i, base, span) & low_bits(count - i);
    found += store_selected(hn::Add(hn::Iota(kTag, 0), splat(i)), outside, positions + found);
  }
  return found;
}

void flag_meeting(uint32_t* values, size_t count) {
#pragma GCC unroll 2
  for (size_t i = 0; i < count; i += kLanes) {
    const Register shared =
        hn::And(hn::LoadU(kTag, values + i), hn::ShiftRight<16>(hn::LoadU(kTag, values + i + 1)));
    hn::StoreU(hn::Min(shared, splat(1)), kTag, values + i);
  }
}

size_t count_up_to(const uint32_t* values, uint32_t limit) {
  for (size_t i = 0;; i += kLanes) {
    const intptr_t lane =
        hn::FindFirstTrue(kTag, hn::Gt(hn::LoadU(kTag, values + i), splat(limit)));
    if (lane >= 0) return i + static_cast<size_t>(lane);
  }
}

void mark_inside(const uint32_t* values, size_t count, uint32_t base, uint32_t span,
                 uint8_t* bits) {
  for (size_t first = 0; first < count; first += 64) {
    uint64_t outside = 0;
    const auto test = [&](size_t i) HWY_ATTR {
      outside |= outside_bits(values + first + i, base, span) << i;
    };
    if (first + 64 <= count) {
#pragma GCC unroll 8
      for (size_t i = 0; i < 64; i += kLanes) test(i);
    } else {
      for (size_t i = 0; first + i < count; i += kLanes) test(i);
    }
    store(bits + first / 8,
          load<uint64_t>(bits + first / 8) | (~outside & low_bits(count - first)));
  }
}

size_t select(const uint32_t* values, size_t count, const uint8_t* bits, uint32_t* out) {
  size_t kept = 0;
  for (size_t first = 0; first < count; first += 64) {
    const uint64_t word = load<uint64_t>(bits + first / 8) & low_bits(count - first);
    if (word == 0) continue;
    for (size_t i = 0; i < std::min<size_t>(count - first, 64); i += kLanes) {
      kept += store_selected(hn::LoadU(kTag, values + first + i), word >> i, out + kept);
    }
  }
  return kept;
}

void count_up(uint32_t start, uint32_t step, size_t count, uint32_t* out) {
  Register next = hn::Add(hn::Mul(hn::Iota(kTag, 0), splat(step)), splat(start));
  for (size_t i = 0; i < count; i += kPackedColumns) {
    prefetch_output(out + i);
    for_each_register([&](size_t r) HWY_ATTR {
      hn::StoreU(next, kTag, out + i + r * kLanes);
      next = hn::Add(next, splat(kLanes * step));
    });
  }
}

void pack(const uint32_t* values, size_t count, uint32_t base, unsigned width, uint8_t* out) {
  if (width == 0) return;
  const Register mask = splat(low_bits(width));
  Row word;
  word.fill(hn::Zero(kTag));
  int used = 0;
  for (size_t i = 0; i < count; i += kPackedColumns) {
    Row row;
    for_each_register([&](size_t r) HWY_ATTR {
      const size_t at = i + r * kLanes;
      row[r] = hn::And(hn::Sub(hn::LoadU(kTag, values + at), splat(base)), mask);
      if (HWY_UNLIKELY(i + kPackedColumns > count)) {
        row[r] = hn::IfThenElseZero(hn::FirstN(kTag, count - std::min(at, count)), row[r]);
      }
      word[r] = hn::Or(word[r], hn::ShiftLeftSame(row[r], used));
    });
    const int room = 32 - used;
    used += static_cast<int>(width);
    if (used < 32) continue;
    store_row(word, out);
    out += kRowBytes;
    used -= 32;
    for_each_register([&](size_t r) HWY_ATTR {
      word[r] = hn::ShiftRightSame(hn::ShiftRight<1>(row[r]), room - 1);
    });
  }
  if (used != 0) store_row(word, out);
}

// Every 32 values of a column end on a word. With the width known, each is two shifts at most.
template <int kWidth>
void unpack_whole(const uint8_t* packed, uint32_t base, uint32_t* out) {
  constexpr size_t kRows = 32;
  const auto* words = reinterpret_cast<const uint32_t*>(packed);
  const Register mask = splat(low_bits(kWidth));
  const Register offset = splat(base);
#pragma GCC unroll 1
  for (size_t piece = 0; piece < kVectorSize / kRows / kLanes; ++piece) {
    const size_t round = piece / kRegistersInRow;
    const size_t column = piece % kRegistersInRow * kLanes;
    const uint32_t* from = words + round * kWidth * kPackedColumns + column;
    uint32_t* to = out + round * kRows * kPackedColumns + column;
    Register word = hn::LoadU(kTag, from);
#pragma GCC unroll 32
    for (size_t row = 0; row < kRows; ++row) {
      const int used = static_cast<int>(row * kWidth % 32);
      Register value = hn::ShiftRightSame(word, used);
      if (used + kWidth >= 32) word = hn::LoadU(kTag, from += kPackedColumns);
      if (used + kWidth > 32) value = hn::Or(value, hn::ShiftLeftSame(word, 32 - used));
      if (used + kWidth != 32) value = hn::And(value, mask);
      hn::StoreU(hn::Add(value, offset), kTag, to + row * kPackedColumns);
    }
  }
}

template <int... kLessOne>
constexpr auto whole_unpackers(std::integer_sequence<int, kLessOne...> /*widths*/) {
  return std::array{unpack_whole<kLessOne + 1>...};
}

void unpack(const uint8_t* packed, size_t count, uint32_t base, unsigned width, uint32_t* out) {
  const Register mask = splat(low_bits(width));
  if (width == 0) return count_up(base, 0, count, out);
  if constexpr (kLanes > 1) {
    static constexpr auto kWhole = whole_unpackers(std::make_integer_sequence<int, 32>());
    if (count == kVectorSize) return kWhole[width - 1](packed, base, out);
  }
  Row word;
  load_row(packed, word);
  int used = 0;
  for (size_t i = 0; i < count; i += kPackedColumns) {
    Row row;
    for_each_register([&](size_t r) HWY_ATTR { row[r] = hn::ShiftRightSame(word[r], used); });
    const int taken = 32 - used;
    used += static_cast<int>(width);
    if (used >= 32) {
      packed += kRowBytes;
      load_row(packed, word);
      used -= 32;
      for_each_register([&](size_t r) HWY_ATTR {
        row[r] = hn::Or(row[r], hn::ShiftLeftSame(hn::Add(word[r], word[r]), taken - 1));
      });
    }
    for_each_register([&](size_t r) HWY_ATTR {
      hn::StoreU(hn::Add(hn::And(row[r], mask), splat(base)), kTag, out + i + r * kLanes);
    });
  }
}

void high_bits(uint32_t* values, size_t count, uint32_t base, unsigned shift) {
  for (size_t i = 0; i < count; ++i) {
    values[i] = static_cast<uint32_t>(static_cast<int32_t>(values[i] - base) >> shift);
  }
}

void add_to_each(uint32_t* values, size_t count, uint32_t amount) {
  for (size_t i = 0; i < count; ++i) values[i] += amount;
}

void add(const uint32_t* a, const uint32_t* b, size_t count, uint32_t* out) {
#pragma GCC unroll 2
  for (size_t i = 0; i < count; i += kLanes) {
    hn::StoreU(hn::Add(hn::LoadU(kTag, a + i), hn::LoadU(kTag, b + i)), kTag, out + i);
  }
}

void subtract(const uint32_t* a, const uint32_t* b, size_t count, uint32_t* out) {
  for (size_t i = 0; i < count; i += kLanes) {
    hn::StoreU(hn::Sub(hn::LoadU(kTag, a + i), hn::LoadU(kTag, b + i)), kTag, out + i);
  }
}

void make_keys(const uint32_t* a, uint32_t factor, const uint32_t* b, uint32_t max_key,
               size_t count, uint32_t* out) {
#pragma GCC unroll 2
  for (size_t i = 0; i < count; i += kLanes) {
    const Register key =
        hn::Add(hn::Mul(hn::LoadU(kTag, a + i), splat(factor)), hn::LoadU(kTag, b + i));
    hn::StoreU(hn::Min(key, splat(max_key)), kTag, out + i);
  }
}

void running_sums(const uint32_t* steps, size_t count, uint32_t start, uint32_t* out) {
#if HWY_TARGET == HWY_SCALAR
  for (size_t i = 0; i < count; ++i) out[i] = start += steps[i];
#elif HWY_TARGET == HWY_AVX3_DL
  Register carry = splat(start);
  for (size_t i = 0; i < count; i += kLanes) {
    Register sums = hn::LoadU(kTag, steps + i);
    sums = hn::Add(sums, Register{words_shifted_up<1>(sums.raw)});
    sums = hn::Add(sums, Register{words_shifted_up<2>(sums.raw)});
    sums = hn::Add(sums, Register{words_shifted_up<4>(sums.raw)});
    sums = hn::Add(sums, Register{words_shifted_up<8>(sums.raw)});
    hn::StoreU(hn::Add(sums, carry), kTag, out + i);
    carry = hn::Add(carry, hn::TableLookupLanes(sums, hn::IndicesFromVec(kTag, splat(kLanes - 1))));
  }
#else
  // Sums run within blocks of four lanes first, since moves between blocks are slow.
  const hn::CappedTag<uint32_t, 8> tag;
  auto carry = hn::Set(tag, start);
#pragma GCC unroll 2
  for (size_t i = 0; i < count; i += hn::Lanes(tag)) {
    auto sums = hn::LoadU(tag, steps + i);
    sums = hn::Add(sums, hn::ShiftLeftLanes<1>(tag, sums));
    sums = hn::Add(sums, hn::ShiftLeftLanes<2>(tag, sums));
    auto total = hn::Broadcast<3>(sums);
#if HWY_MAX_BYTES > 16
    const auto other_block = hn::SwapAdjacentBlocks(total);
    sums = hn::Add(sums, hn::IfThenZeroElse(hn::FirstN(tag, 4), other_block));
    total = hn::Add(total, other_block);
#endif
    hn::StoreU(hn::Add(sums, carry), tag, out + i);
    carry = hn::Add(carry, total);
  }
#endif
}

void look_up(const uint32_t* table, size_t size, const uint32_t* keys, size_t count,
             uint32_t* out) {
#if HWY_TARGET == HWY_AVX3_DL
  const auto from_registers = [&](const auto& entries) HWY_ATTR {
    for (size_t i = 0; i < count; i += kLanes) {
      hn::StoreU(Register{entries.look_up(hn::LoadU(kTag, keys + i).raw)}, kTag, out + i);
    }
  };
  if (with_register_table<uint32_t>(table, size, count, from_registers)) return;
#endif
  if (size > kLanes) {
    // Two keys a load and two results a store, since those are what the loop waits for.
    size_t i = 0;
#pragma GCC unroll 4
    for (; i + 2 <= count; i += 2) {
      const auto pair = load<uint64_t>(keys + i);
      store(out + i, table[static_cast<uint32_t>(pair)] | uint64_t{table[pair >> 32]} << 32);
    }
    if (i < count) out[i] = table[keys[i]];
    return;
  }
  uint32_t padded[kLanes] = {};
  std::copy_n(table, size, padded);
  const Register entries = hn::LoadU(kTag, padded);
  for (size_t i = 0; i < count; i += kLanes) {
    const Register key = hn::And(hn::LoadU(kTag, keys + i), splat(kLanes - 1));
    hn::StoreU(hn::TableLookupLanes(entries, hn::IndicesFromVec(kTag, key)), kTag, out + i);
  }
}

void repeat(const uint32_t* values, const uint32_t* lengths, size_t runs, uint32_t* out) {
  for (size_t run = 0; run < runs; ++run) {
    // Two registers cover most runs, which spares a branch that cannot be predicted.
    const Register value = splat(values[run]);
    const size_t length = lengths[run];
    hn::StoreU(value, kTag, out);
    hn::StoreU(value, kTag, out + kLanes);
    for (size_t i = 2 * kLanes; i < length; i += kLanes) hn::StoreU(value, kTag, out + i);
    out += length;
  }
}

constexpr LaneKernels kKernels = {
    .signed_extremes = extremes<int32_t>,
    .extremes = extremes<uint32_t>,
    .sum = sum,
    .count_outside = count_outside,
    .find_outside = find_outside,
    .flag_meeting = flag_meeting,
    .count_up_to = count_up_to,
    .mark_inside = mark_inside,
    .select = select,
    .pack = pack,
    .unpack = unpack,
    .high_bits = high_bits,
    .add_to_each = add_to_each,
    .add = add,
    .subtract = subtract,
    .make_keys = make_keys,
    .running_sums = running_sums,
    .count_up = count_up,
    .look_up = look_up,
    .repeat = repeat,
};

const LaneKernels* lane_table() { return &kKernels; }

}  // namespace
}  // namespace zebra::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zebra {

HWY_EXPORT(lane_table);

const LaneKernels& lane_kernels() { return *HWY_DYNAMIC_DISPATCH(lane_table)(); }

}  // namespace zebra
#endif
