#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "format/encoding/key_table.h"
#include "zebra/batch.h"

namespace zebra {

constexpr size_t kByteCodes = 256;  // The first codes stand for themselves.
constexpr size_t kMaxSymbolCodes = 4096;
constexpr size_t kMaxSymbolLength = 16;

// 2 to 16 bytes, of which the last is not zero. So padding tells the length, and a symbol never
// matches past the end of a value.
using Symbol = ShortKey<2>;

// Cuts text into symbols, greedily and without a branch that depends on it.
//
// There is a hash table for each of a few *tiers*, keyed by the next 2, 3, 5, 8, 12 or 16 bytes.
// Each offers one symbol, and the longest that matches wins. Past the end of a value the key is
// padded with zeros, so a symbol can also sit in a tier longer than itself, where it is only found
// at the end of a value and takes no slot from another.
class SymbolTable {
 public:
  SymbolTable();

  // Returns false if the table is full, or has no slot for it.
  bool add(const Symbol& symbol, bool only_at_end);

  // Writes the number of codes of each of rows [first, first + count), at most a page, and puts
  // the codes in `codes`.
  void encode(const Column& text, size_t first, size_t count, uint32_t* counts,
              Buffer& codes) const;

  size_t length(uint32_t code) const { return entries_[code].length; }

  // The symbols from code 256 on.
  Column symbols() const;

 private:
  static constexpr size_t kTiers = 6;

  struct alignas(32) Entry {
    Symbol symbol;
    uint64_t mask;  // Of its bytes in the last word that its tier compares.
    uint64_t length;
  };

  // What each tier offers for the same text: codes, times the words in an Entry to spare a shift.
  // An empty slot offers the zero byte.
  using Offers = std::array<uint16_t, kTiers>;

  struct Cursor;
  size_t advance(const uint8_t* text, const Cursor* cursors, size_t count, uint16_t* codes,
                 uint32_t* code_ends, Cursor* unfinished) const;
  size_t longest_match(const Symbol& next, const Offers& offers) const;

  std::vector<Entry> entries_;
  std::vector<uint16_t> slots_;
};

}  // namespace zebra
