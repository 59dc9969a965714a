#include <algorithm>
#include <bit>

#include "format/encoding/symbols/matching.h"
#include "format/lanes/lane_kernels.h"
#include "format/lanes/vector_format.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "format/encoding/symbols/matching_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace zebra::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<uint32_t, 16>;
using Register = hn::Vec<Tag>;
using Words = std::array<Register, 4>;  // The next 16 bytes of a text in each lane.
constexpr Tag kTag;
constexpr size_t kLanes = hn::MaxLanes(kTag);
constexpr size_t kTiers = kTierLengths.size();

// An offer is a fingerprint, two bits for the bytes beyond the tier's length, and the code.
constexpr int kCodeBits = 16;
constexpr int kFingerprintShift = 18;

constexpr bool has_one_length(size_t tier) {
  return tier + 1 == kTiers || kTierLengths[tier + 1] == kTierLengths[tier] + 1;
}

// Of the first `kTierLengths[tier] + extra_bits / 8` bytes. They end in one word whatever the
// extra. The high bits are the good ones.
HWY_INLINE Register hash(size_t tier, const Words& words, Register extra_bits) {
  constexpr std::array<uint32_t, 4> kFactors = {0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F};
  const size_t last = std::min<size_t>(kTierLengths[tier] / 4, 3);
  const auto beyond = static_cast<uint32_t>(~uint64_t{0} << 8 * (kTierLengths[tier] - 4 * last));
  const Register unused = hn::Set(kTag, beyond);
  Register sum = hn::Zero(kTag);
#pragma GCC unroll 3
  for (size_t i = 0; i < last; ++i)
    sum = hn::Add(sum, hn::Mul(words[i], hn::Set(kTag, kFactors[i])));
  const Register rest =
      hn::AndNot(has_one_length(tier) ? unused : hn::Shl(unused, extra_bits), words[last]);
  return hn::Add(sum, hn::Mul(rest, hn::Set(kTag, kFactors[last])));
}

HWY_INLINE Register slot_in(size_t tier, const Words& words, int slot_bits) {
  return hn::ShiftRightSame(hash(tier, words, hn::Zero(kTag)), 32 - slot_bits);
}

// In the place that it has in an offer, above bits that mean nothing.
HWY_INLINE Register fingerprint(size_t tier, const Words& words, Register offer) {
  const Register all =
      hash(tier, words, hn::And(hn::ShiftRight<kCodeBits - 3>(offer), hn::Set(kTag, 3 << 3)));
  return hn::Xor(all, hn::ShiftLeft<32 - kFingerprintShift>(all));
}

Placement place(const Symbol& symbol, uint32_t length, uint32_t code, size_t tier, int slot_bits) {
  const auto own = std::bit_cast<std::array<uint32_t, 4>>(symbol);
  const Words words = {hn::Set(kTag, own[0]), hn::Set(kTag, own[1]), hn::Set(kTag, own[2]),
                       hn::Set(kTag, own[3])};
  const uint32_t offer = (length - std::min(length, kTierLengths[tier])) << kCodeBits | code;
  const uint32_t print = hn::GetLane(fingerprint(tier, words, hn::Set(kTag, offer)));
  return {hn::GetLane(slot_in(tier, words, slot_bits)),
          print >> kFingerprintShift << kFingerprintShift | offer};
}

using Block [[gnu::vector_size(sizeof(Symbol))]] = uint64_t;

HWY_INLINE Block first_bytes(const void* text, size_t size) {
  return load<Block>(text) & load<Block>(Symbol::mask(size));
}

void match(const MatchTables tables, const uint8_t* text, uint32_t* HWY_RESTRICT positions,
           const uint32_t* HWY_RESTRICT ends, size_t count, uint32_t* HWY_RESTRICT codes) {
  using Lane = LaneArray<kMaxMatchesAtOnce>;
  const size_t padded = ceil_div(count, kLanes) * kLanes;
  alignas(64) std::array<Symbol, kMaxMatchesAtOnce> next;
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) {
    const size_t visible = std::min<size_t>(ends[i] - positions[i], kMaxSymbolLength);
    store(next[i].words.data(), first_bytes(text + positions[i], visible));
  }
  for (size_t i = count; i < padded; ++i) next[i] = {};

  std::array<Words, kMaxMatchesAtOnce / kLanes> ahead;
  std::array<Lane, kTiers> offers;
  for (size_t i = 0; i < count; i += kLanes) {
    Words words;
    hn::LoadInterleaved4(kTag, reinterpret_cast<const uint32_t*>(&next[i]), words[0], words[1],
                         words[2], words[3]);
    ahead[i / kLanes] = words;
#pragma GCC unroll 8
    for (size_t tier = 0; tier < kTiers; ++tier) {
      hn::Store(slot_in(tier, words, tables.slot_bits), kTag, &offers[tier][i]);
    }
  }
  for (Lane& lane : offers) {
    lane_kernels().look_up(tables.slots, size_t{1} << tables.slot_bits, lane.data(), padded,
                           lane.data());
  }
  for (size_t i = 0; i < count; i += kLanes) {
    const Words& words = ahead[i / kLanes];
    Register best = hn::And(words[0], hn::Set(kTag, 0xFF));
#pragma GCC unroll 8
    for (size_t tier = 0; tier < kTiers; ++tier) {
      const Register offer = hn::Load(kTag, &offers[tier][i]);
      const Register difference =
          hn::ShiftRight<kFingerprintShift>(hn::Xor(offer, fingerprint(tier, words, offer)));
      best = hn::IfThenElse(hn::Eq(difference, hn::Zero(kTag)), offer, best);
    }
    hn::StoreU(hn::And(best, hn::Set(kTag, kMaxSymbolCodes - 1)), kTag, codes + i);
  }

#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) {
    uint32_t length = tables.lengths[codes[i]];
    const Block difference = first_bytes(&next[i], length) ^ load<Block>(&tables.symbols[codes[i]]);
    if (HWY_UNLIKELY((difference[0] | difference[1]) != 0)) {
      codes[i] = next[i].words[0] & 0xFF;
      length = 1;
    }
    positions[i] += length;
  }
}

}  // namespace
}  // namespace zebra::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zebra {

HWY_EXPORT(place);
HWY_EXPORT(match);

Placement place_symbol(const Symbol& symbol, uint32_t length, uint32_t code, size_t tier,
                       int slot_bits) {
  return HWY_DYNAMIC_DISPATCH(place)(symbol, length, code, tier, slot_bits);
}

void match_symbols(const MatchTables& tables, const uint8_t* text, uint32_t* positions,
                   const uint32_t* ends, size_t count, uint32_t* codes) {
  HWY_DYNAMIC_DISPATCH(match)(tables, text, positions, ends, count, codes);
}

}  // namespace zebra
#endif
