#include "tools/byte_kernels.h"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tools/byte_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace zebra::cli::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<uint8_t, 64>;

// A bit for each of 64 bytes: whether it equals `byte` or, with `kBelow`, is less.
template <bool kBelow = false>
HWY_INLINE uint64_t find(const char* text, uint8_t byte) {
  const Tag tag;
  uint64_t found = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < 64; i += hn::Lanes(tag)) {
    const auto bytes = hn::LoadU(tag, reinterpret_cast<const uint8_t*>(text) + i);
    const auto wanted = hn::Set(tag, byte);
    uint64_t bits = 0;
    hn::StoreMaskBits(tag, kBelow ? hn::Lt(bytes, wanted) : hn::Eq(bytes, wanted),
                      reinterpret_cast<uint8_t*>(&bits));
    found |= bits << i;
  }
  return found;
}

HWY_INLINE uint64_t first_bits(size_t count) {
  return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

// Moves each bit on by one byte, with `carry` bringing in the last step's and taking this one's.
HWY_INLINE uint64_t following(uint64_t bits, uint64_t& carry) {
  const uint64_t moved = bits << 1 | carry;
  carry = bits >> 63;
  return moved;
}

HWY_INLINE uint64_t between_quotes(uint64_t quotes, uint64_t starts_inside) {
#pragma GCC unroll 6
  for (int shift = 1; shift < 64; shift *= 2) quotes ^= quotes << shift;
  return quotes ^ -starts_inside;
}

// The bytes from each opening quote up to its closing one. Takes out of `quotes` those that are
// ordinary text, as in `5" nail`.
HWY_INLINE uint64_t quoted_bytes(uint64_t& quotes, uint64_t field_starts, const FieldScan& scan) {
  while (true) {
    const uint64_t inside = between_quotes(quotes, scan.in_quotes);
    const uint64_t may_open = field_starts | quotes << 1 | scan.after_closing_quote;
    const uint64_t ordinary = quotes & inside & ~may_open;
    if (ordinary == 0) return inside;
    quotes ^= ordinary & -ordinary;
  }
}

// Writes whole groups, so that the number of bits decides few branches.
HWY_INLINE uint32_t* write_positions(uint64_t bits, uint32_t base, uint32_t* out) {
  uint32_t* const end = out + std::popcount(bits);
  const auto write_next = [&] {
    *out++ = base + static_cast<uint32_t>(std::countr_zero(bits));
    bits &= bits - 1;
  };
  do {
#pragma GCC unroll 6
    for (int i = 0; i < 6; ++i) write_next();
  } while (out < end);
  return end;
}

uint32_t* field_ends(std::string_view text, FieldScan& state, uint32_t* ends) {
  FieldScan scan = state;  // In registers.
  const size_t stop = std::min(text.size(), scan.position + kMostScanned);
  std::array<uint64_t, kMostScanned / 64> found;
  uint64_t* next = found.data();
  for (; scan.position < stop; scan.position += 64) {
    const char* step = text.data() + scan.position;
    const uint64_t valid = first_bits(stop - scan.position);
    const uint64_t delimiters = find(step, static_cast<uint8_t>(scan.delimiter)) & valid;
    const uint64_t returns = find(step, '\r') & valid;
    const uint64_t feeds = find(step, '\n') & valid;
    uint64_t quotes = scan.has_quotes ? find(step, '"') & valid : 0;
    scan.non_ascii |= (~find<true>(step, 0x80) & valid) != 0;

    const uint64_t separators = delimiters | returns | feeds;
    uint64_t field_starts = following(separators, scan.after_separator);
    if (scan.padded) field_starts |= following(field_starts & find(step, ' '), scan.after_padding);
    const uint64_t outside = ~quoted_bytes(quotes, field_starts, scan);
    scan.in_quotes = ~outside >> 63;
    scan.saw_escape |= (following(quotes & outside, scan.after_closing_quote) & ~separators) != 0;

    const uint64_t line_ends = returns | (feeds & ~following(returns, scan.after_return));
    const uint64_t blank = following(returns | feeds, scan.after_line_end);
    const uint64_t row_ends = line_ends & outside & (scan.blank_rows ? valid : ~blank);
    scan.lines += static_cast<size_t>(std::popcount(line_ends));
    scan.rows += static_cast<size_t>(std::popcount(row_ends));
    *next++ = (delimiters & outside) | row_ends;
  }
  // In a loop of its own, so that no load above waits to learn where these stores go.
  auto base = static_cast<uint32_t>(state.position);
  for (const uint64_t* bits = found.data(); bits != next; ++bits, base += 64) {
    ends = write_positions(*bits, base, ends);
  }
  state = scan;
  return ends;
}

bool special_bytes(std::string_view text, std::string_view others, uint64_t* marks) {
  uint64_t any = 0;
  for (size_t at = 0; at < text.size(); at += 64) {
    const char* step = text.data() + at;
    uint64_t found = find<true>(step, ' ') | find(step, '"');
    for (const char other : others) found |= find(step, static_cast<uint8_t>(other));
    *marks = found & first_bits(text.size() - at);
    any |= *marks++;
  }
  return any != 0;
}

char* doubling_quotes(std::string_view text, char* out) {
  for (size_t at = 0; at < text.size(); at += 64) {
    const char* step = text.data() + at;
    hwy::CopyBytes<64>(step, out + at);
    uint64_t quotes = find(step, '"') & first_bits(text.size() - at);
    for (; quotes != 0; quotes &= quotes - 1) {
      const auto quote = static_cast<size_t>(std::countr_zero(quotes));
      hwy::CopyBytes<64>(step + quote, ++out + at + quote);
    }
  }
  return out + text.size();
}

void json_brackets(std::string_view text, uint64_t* marks) {
  uint64_t in_string = 0;
  uint64_t after_escape = 0;
  for (size_t at = 0; at < text.size(); at += 64) {
    const char* step = text.data() + at;
    uint64_t escapes = 0;
    for (uint64_t rest = find(step, '\\') & ~after_escape; rest != 0;) {
      const uint64_t first = rest & -rest;
      escapes |= first;
      rest &= ~(first | first << 1);
    }
    const uint64_t quotes = find(step, '"') & ~following(escapes, after_escape);
    const uint64_t inside = between_quotes(quotes, in_string);
    in_string = inside >> 63;
    *marks++ = (find(step, '{') | find(step, '}') | find(step, '[') | find(step, ']')) & ~inside &
               first_bits(text.size() - at);
  }
}

}  // namespace zebra::cli::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zebra::cli {

HWY_EXPORT(field_ends);
HWY_EXPORT(special_bytes);
HWY_EXPORT(doubling_quotes);
HWY_EXPORT(json_brackets);

uint32_t* find_field_ends(std::string_view text, FieldScan& scan, uint32_t* ends) {
  return HWY_DYNAMIC_DISPATCH(field_ends)(text, scan, ends);
}

bool mark_special_bytes(std::string_view text, std::string_view others, uint64_t* marks) {
  return HWY_DYNAMIC_DISPATCH(special_bytes)(text, others, marks);
}

char* write_doubling_quotes(std::string_view text, char* out) {
  return HWY_DYNAMIC_DISPATCH(doubling_quotes)(text, out);
}

void mark_json_brackets(std::string_view text, uint64_t* marks) {
  HWY_DYNAMIC_DISPATCH(json_brackets)(text, marks);
}

}  // namespace zebra::cli
#endif
