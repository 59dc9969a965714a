#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "format/base/short_key.h"

// How the longest symbol at a place in a text is found, in SIMD and without a branch.
//
// A hash table is asked once for each of a few *tiers*, with that many of the next bytes. A slot
// offers one symbol, of that length or up to the next tier's, with a fingerprint of all its bytes.
// The last tier whose fingerprint fits wins, and only its symbol is compared with the text. Past
// the end of a value the text counts as zeros. So a symbol can also sit in a tier longer than
// itself, where it is found only at the end of a value and takes no slot from another.

namespace zebra {

constexpr size_t kByteCodes = 256;  // While matching, the first codes stand for themselves.
constexpr size_t kMaxSymbolCodes = size_t{1} << 16;
constexpr size_t kMaxSymbolLength = 16;

// 2 to 16 bytes, of which the last is not zero. So padding tells the length, and a symbol never
// matches past the end of a value.
using Symbol = ShortKey<2>;

constexpr std::array<uint32_t, 7> kTierLengths = {2, 3, 4, 6, 8, 12, 16};

struct MatchTables {
  const uint32_t* slots;
  int slot_bits;
  const Symbol* symbols;
  const uint8_t* lengths;
};

// Where a symbol goes in a tier that is no shorter than its own, and what goes there.
struct Placement {
  uint32_t slot;
  uint32_t offer;
};

Placement place_symbol(const Symbol& symbol, uint32_t length, uint32_t code, size_t tier,
                       int slot_bits);

constexpr size_t kMaxMatchesAtOnce = 256;

// Finds a symbol at each of `positions` in `text`, within its value's end, and moves past it. The
// arrays have the slack of a Buffer.
void match_symbols(const MatchTables& tables, const uint8_t* text, uint32_t* positions,
                   const uint32_t* ends, size_t count, uint32_t* codes);

}  // namespace zebra
