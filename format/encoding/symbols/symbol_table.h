#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "format/encoding/symbols/cut_text.h"
#include "format/encoding/symbols/matching.h"
#include "zebra/batch.h"

namespace zebra {

// Longer values are cut as several pieces, and no symbol spans two. They are read side by side, so
// with a power of two they would all compete for the same few lines of the processor's cache.
constexpr uint32_t kLongestPiece = 288;

// Cuts text into symbols, greedily.
class SymbolTable {
 public:
  // For up to `capacity` codes, a power of two. It starts with a code for each byte.
  explicit SymbolTable(size_t capacity);

  // Returns false if the table is full, or has no slot for it.
  bool add(const Symbol& symbol, bool only_at_end);

  CutText cut(const Column& text, size_t threads) const;

  size_t num_codes() const { return symbols_.size(); }
  size_t length(uint32_t code) const { return lengths_[code]; }
  const Symbol& symbol(uint32_t code) const { return symbols_[code]; }
  std::string_view text(uint32_t code) const {
    return {reinterpret_cast<const char*>(&symbols_[code]), lengths_[code]};
  }

 private:
  int slot_bits() const { return std::countr_zero(slots_.size()); }
  CutText cut_pieces(const uint8_t* text, std::span<const uint32_t> offsets, size_t threads) const;
  void cut_together(const uint8_t* text, const uint32_t* offsets, size_t count, uint32_t* counts,
                    Buffer& codes) const;

  size_t capacity_;
  std::vector<Symbol> symbols_;
  std::vector<uint8_t> lengths_;
  std::vector<uint32_t> slots_;
};

}  // namespace zebra
