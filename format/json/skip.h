#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "format/base/bytes.h"
#include "format/text/numeral.h"

// Ways past the pieces of a JSON text. They may read up to 24 bytes beyond `end`.

namespace zebra {

inline bool is_json_blank(char c) {
  return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t');
}

inline const char* skip_json_blanks(const char* at, const char* end) {
  while (is_json_blank(*at) && at < end) [[unlikely]] {
    ++at;
  }
  return at;
}

// How many of eight bytes are printable ASCII, before a quote, a backslash or any other.
inline size_t count_plain_bytes(const char* text) {
  const auto bytes = load<uint64_t>(text);
  const auto below = [](uint64_t word, uint8_t limit) { return word - each_byte(limit); };
  const uint64_t others = bytes | (bytes + each_byte(1)) | below(bytes, ' ') |
                          below(bytes ^ each_byte('"'), 1) | below(bytes ^ each_byte('\\'), 1);
  return static_cast<size_t>(std::countr_zero(others & each_byte(0x80))) / 8;
}

// Past the bytes that `kCount` counts, but not beyond `end`.
template <size_t (*kCount)(const char*)>
[[gnu::always_inline]] inline const char* skip_all(const char* at, const char* end) {
  size_t count = kCount(at);
  for (; count == 8 && at < end; count = kCount(at)) at += 8;
  return std::min(at + count, end);
}

// Null if no number starts at `at`.
[[gnu::always_inline]] inline const char* skip_json_number(const char* at, const char* end) {
  const char* first = at + static_cast<size_t>(*at == '-');
  at = skip_all<count_leading_digits>(first, end);
  if (at <= first || has_leading_zero(first, static_cast<size_t>(at - first))) return nullptr;
  if (*at == '.' && at < end) {
    first = at + 1;
    at = skip_all<count_leading_digits>(first, end);
  }
  if ((*at | 0x20) == 'e' && at > first && at < end) [[unlikely]] {
    first = at + (at[1] == '+' || at[1] == '-' ? 2 : 1);
    at = skip_all<count_leading_digits>(first, end);
  }
  return at > first ? at : nullptr;
}

}  // namespace zebra
