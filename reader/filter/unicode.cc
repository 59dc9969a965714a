#include "reader/filter/unicode.h"

#include <unicase.h>
#include <unistr.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "format/predicate/search_kernels.h"
#include "format/text/digits.h"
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

// Lowers only ASCII letters, in whole words of `text`. Returns whether all was ASCII.
bool lower_ascii(char* text, size_t size) {
  uint64_t high_bits = 0;
  for (size_t at = 0; at < size; at += 8) {
    const auto word = load<uint64_t>(text + at);
    const uint64_t low = word & each_byte(0x7F);
    const uint64_t capitals =
        (low + each_byte(0x80 - 'A')) & ~(low + each_byte(0x7F - 'Z')) & ~word & each_byte(0x80);
    store(text + at, word | capitals >> 2);
    high_bits |= word & each_byte(0x80) & first_bytes_mask(size - at);
  }
  return high_bits == 0;
}

// Whether it holds U+0130 or the Kelvin sign, the only other characters that turn into ASCII.
bool lowers_to_ascii(std::string_view text) {
  return find_text(text, "\u0130") != text.size() || find_text(text, "\u212A") != text.size();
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
  if (!lower_ascii(scratch.data(), text.size()) && (!needle_is_ascii_ || lowers_to_ascii(text))) {
    text = with_slack(lower_case(bytes));
  }
  return find_text(text, needle_) != text.size();
}

}  // namespace zebra
