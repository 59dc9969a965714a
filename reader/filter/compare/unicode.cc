#include "reader/filter/compare/unicode.h"

#include <unicase.h>
#include <unistr.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "format/base/bits.h"
#include "format/predicate/like.h"
#include "format/predicate/search_kernels.h"
#include "zebra/text.h"

namespace zebra {
namespace {

const uint8_t* units(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

std::string lower_case(std::string_view bytes) {
  if (bytes.empty()) return {};
  size_t size = 0;
  const std::unique_ptr<uint8_t, void (*)(void*)> lower(
      u8_tolower(units(bytes), bytes.size(), nullptr, nullptr, nullptr, &size), std::free);
  if (!lower) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(lower.get()), size};
}

// The only other characters that turn into ASCII: a dotted I and the Kelvin sign.
constexpr std::array<std::string_view, 2> kLowerToAscii = {"\u0130", "\u212A"};

bool lowers_to_ascii(std::string_view text) {
  return std::ranges::any_of(kLowerToAscii,
                             [&](auto sign) { return find_text(text, sign) != text.size(); });
}

}  // namespace

std::string_view repaired_utf8(std::string_view bytes, std::string& scratch) {
  size_t valid = valid_utf8_prefix(bytes);
  if (valid == bytes.size()) return bytes;
  scratch.clear();
  for (; valid != bytes.size(); valid = valid_utf8_prefix(bytes)) {
    scratch.append(bytes.substr(0, valid)).append("\uFFFD");
    bytes.remove_prefix(valid);
    ucs4_t ignored = 0;
    bytes.remove_prefix(static_cast<size_t>(u8_mbtouc(&ignored, units(bytes), bytes.size())));
  }
  return scratch.append(bytes);
}

CaselessSearch::CaselessSearch(std::string_view needle)
    : needle_(lower_case(needle)),
      needle_is_ascii_(std::ranges::all_of(needle_, [](char c) { return (c & 0x80) == 0; })) {}

bool CaselessSearch::is_found_in(std::string_view bytes) const {
  if (needle_.empty() || bytes.empty()) return needle_.empty();
  thread_local std::string scratch;
  const auto with_slack = [](std::string_view text) {
    if (scratch.size() < text.size() + Buffer::kSlack) scratch.resize(text.size() + Buffer::kSlack);
    return std::string_view(scratch.data(), text.copy(scratch.data(), text.size()));
  };
  std::string_view text = with_slack(bytes);
  auto* lowered = reinterpret_cast<uint8_t*>(scratch.data());
  const bool has_others = lower_ascii(lowered, text.size(), lowered);
  if (needle_is_ascii_ ? has_others && lowers_to_ascii(text) : !is_ascii(lowered, text.size())) {
    text = with_slack(lower_case(bytes));
  }
  return find_text(text, needle_) != text.size();
}

Buffer CaselessSearch::candidates(const Column& texts) const {
  if (needle_.empty() || !needle_is_ascii_) return make_bits(texts.length, true);
  Buffer bits = make_bits(texts.length, false);
  Column lower = {.length = texts.length, .values = Buffer(texts.values.size())};
  lower.offsets.append(texts.offsets.data(), texts.offsets.size());
  if (lower_ascii(texts.values.data(), texts.values.size(), lower.values.data())) {
    for (const std::string_view sign : kLowerToAscii) mark_holders(sign, lower, bits.data());
  }
  mark_holders(needle_, lower, bits.data());
  return bits;
}

}  // namespace zebra
