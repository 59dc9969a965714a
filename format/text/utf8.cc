#include <simdjson.h>

#include "format/text/digits.h"
#include "zebra/text.h"

namespace zebra {
namespace {

constexpr size_t kLeastForSimd = 64;

// The length of the character that starts `text`, or 0 if it is invalid.
size_t character_size(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return 1;
  const auto size = static_cast<size_t>(std::countl_one(lead));
  if (size < 2 || size > 4 || size > text.size()) return 0;
  uint32_t code = lead & 0x7FU >> size;
  for (size_t i = 1; i < size; ++i) {
    if ((text[i] & 0xC0) != 0x80) return 0;
    code = code << 6 | (static_cast<uint8_t>(text[i]) & 0x3FU);
  }
  constexpr std::array<uint32_t, 5> kSmallest{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code >= kSmallest[size] && code <= 0x10FFFF && !surrogate ? size : 0;
}

}  // namespace

size_t valid_utf8_prefix(std::string_view text) {
  if (text.size() >= kLeastForSimd && simdjson::validate_utf8(text)) return text.size();
  size_t at = 0;
  while (at < text.size()) {
    if (text.size() - at >= 8) {
      const uint64_t high_bits = load<uint64_t>(text.data() + at) & each_byte(0x80);
      if (high_bits == 0) {
        at += 8;
        continue;
      }
      at += static_cast<size_t>(std::countr_zero(high_bits)) / 8;
    }
    const size_t size = character_size(text.substr(at));
    if (size == 0) break;
    at += size;
  }
  return at;
}

}  // namespace zebra
