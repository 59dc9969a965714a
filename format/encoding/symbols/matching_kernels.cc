#include <algorithm>
#include <bit>

#include "format/encoding/symbols/matching.h"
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
constexpr int kCodeBits = 12;
constexpr int kFingerprintShift = 14;

// Of the first `kTierLengths[tier] + extra_bits / 8` bytes. They end in one word whatever the
// extra.
HWY_INLINE Register hash(size_t tier, const Words& words, Register extra_bits) {
  constexpr std::array<uint32_t, 4> kFactors = {0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F};
  const size_t last = std::min<size_t>(kTierLengths[tier] / 4, 3);
  const auto beyond = static_cast<uint32_t>(~uint64_t{0} << 8 * (kTierLengths[tier] - 4 * last));
  Register sum = hn::Mul(hn::AndNot(hn::Shl(hn::Set(kTag, beyond), extra_bits), words[last]),
                         hn::Set(kTag, kFactors[last]));
  Register whole_words = hn::Zero(kTag);
#pragma GCC unroll 3
  for (size_t i = 0; i < last; ++i)
    whole_words = hn::Add(whole_words, hn::Mul(words[i], hn::Set(kTag, kFactors[i])));
  return hn::Add(sum, whole_words);
}

HWY_INLINE Register slot_in(size_t tier, const Words& words) {
  return hn::Add(hn::ShiftRight<32 - kTierSlotBits>(hash(tier, words, hn::Zero(kTag))),
                 hn::Set(kTag, static_cast<uint32_t>(tier << kTierSlotBits)));
}

// In the place that it has in an offer, above bits that mean nothing.
HWY_INLINE Register fingerprint(size_t tier, const Words& words, Register offer) {
  const Register all =
      hash(tier, words, hn::And(hn::ShiftRight<kCodeBits - 3>(offer), hn::Set(kTag, 3 << 3)));
  return hn::Xor(all, hn::ShiftLeft<kFingerprintShift>(all));
}

Placement place(const Symbol& symbol, uint32_t length, uint32_t code, size_t tier) {
  const auto own = std::bit_cast<std::array<uint32_t, 4>>(symbol);
  const Words words = {hn::Set(kTag, own[0]), hn::Set(kTag, own[1]), hn::Set(kTag, own[2]),
                       hn::Set(kTag, own[3])};
  const uint32_t offer = (length - std::min(length, kTierLengths[tier])) << kCodeBits | code;
  const uint32_t print = hn::GetLane(fingerprint(tier, words, hn::Set(kTag, offer)));
  return {hn::GetLane(slot_in(tier, words)),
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
#pragma GCC unroll 6
    for (size_t tier = 0; tier < kTiers; ++tier) {
      const auto slots = hn::BitCast(hn::RebindToSigned<Tag>(), slot_in(tier, words));
      hn::Store(hn::GatherIndex(kTag, tables.slots, slots), kTag, &offers[tier][i]);
    }
  }
  for (size_t i = 0; i < count; i += kLanes) {
    const Words& words = ahead[i / kLanes];
    Register best = hn::And(words[0], hn::Set(kTag, 0xFF));
#pragma GCC unroll 6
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

Placement place_symbol(const Symbol& symbol, uint32_t length, uint32_t code, size_t tier) {
  return HWY_DYNAMIC_DISPATCH(place)(symbol, length, code, tier);
}

void match_symbols(const MatchTables& tables, const uint8_t* text, uint32_t* positions,
                   const uint32_t* ends, size_t count, uint32_t* codes) {
  HWY_DYNAMIC_DISPATCH(match)(tables, text, positions, ends, count, codes);
}

}  // namespace zebra
#endif
