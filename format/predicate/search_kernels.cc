#include "format/predicate/search_kernels.h"

#include <cstring>

#include "format/base/bits.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "format/predicate/search_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace zebra::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Compares the whole needle only where its first, middle and last bytes match.
size_t search(std::string_view text, std::string_view needle) {
  if (needle.size() > text.size()) return text.size();
  const hn::CappedTag<uint8_t, 64> tag;
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  const size_t middle = needle.size() / 2;
  const size_t last = needle.size() - 1;
  const auto first_byte = hn::Set(tag, static_cast<uint8_t>(needle[0]));
  const auto middle_byte = hn::Set(tag, static_cast<uint8_t>(needle[middle]));
  const auto last_byte = hn::Set(tag, static_cast<uint8_t>(needle[last]));
  const size_t starts = text.size() - last;
  for (size_t at = 0; at < starts; at += hn::Lanes(tag)) {
    const auto ends_match = hn::And(hn::Eq(hn::LoadU(tag, bytes + at), first_byte),
                                    hn::Eq(hn::LoadU(tag, bytes + at + last), last_byte));
    const auto likely =
        hn::And(ends_match, hn::Eq(hn::LoadU(tag, bytes + at + middle), middle_byte));
    if (hn::AllFalse(tag, likely)) continue;
    uint8_t bits[8] = {};
    hn::StoreMaskBits(tag, likely, bits);
    for (uint64_t word = load<uint64_t>(bits) & low_bits(starts - at); word != 0;
         word &= word - 1) {
      const size_t start = at + static_cast<size_t>(std::countr_zero(word));
      if (std::memcmp(bytes + start, needle.data(), needle.size()) == 0) return start;
    }
  }
  return text.size();
}

bool all_ascii(const uint8_t* bytes, size_t size) {
  uint8_t seen = 0;
  for (size_t i = 0; i < size; ++i) seen |= bytes[i];
  return seen < 0x80;
}

bool lower_capitals(const uint8_t* bytes, size_t size, uint8_t* out) {
  const hn::CappedTag<uint8_t, 64> tag;
  const hn::RebindToSigned<decltype(tag)> signed_tag;
  auto pairs = hn::Zero(tag);  // Its top bits mark two bytes in a row that are not ASCII.
  for (size_t at = 0; at < size; at += hn::Lanes(tag)) {
    const auto text = hn::LoadU(tag, bytes + at);
    auto next = hn::LoadU(tag, bytes + at + 1);
    if (size - at <= hn::Lanes(tag))
      next = hn::IfThenElseZero(hn::FirstN(tag, size - at - 1), next);
    pairs = hn::Or(pairs, hn::And(text, next));
    const auto is_capital = hn::Lt(hn::Sub(text, hn::Set(tag, 'A')), hn::Set(tag, 26));
    hn::StoreU(hn::Or(text, hn::IfThenElseZero(is_capital, hn::Set(tag, 0x20))), tag, out + at);
  }
  return !hn::AllFalse(signed_tag, hn::Lt(hn::BitCast(signed_tag, pairs), hn::Zero(signed_tag)));
}

}  // namespace
}  // namespace zebra::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zebra {

HWY_EXPORT(search);
HWY_EXPORT(all_ascii);
HWY_EXPORT(lower_capitals);

bool lower_ascii(const uint8_t* bytes, size_t size, uint8_t* out) {
  return HWY_DYNAMIC_DISPATCH(lower_capitals)(bytes, size, out);
}

bool is_ascii(const uint8_t* bytes, size_t size) {
  return HWY_DYNAMIC_DISPATCH(all_ascii)(bytes, size);
}

size_t find_text(std::string_view text, std::string_view needle) {
  return HWY_DYNAMIC_DISPATCH(search)(text, needle);
}

}  // namespace zebra
#endif
