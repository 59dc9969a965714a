#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "format/encoding/symbols/matching.h"
#include "zebra/batch.h"

namespace zebra {

// Cuts text into symbols, greedily.
class SymbolTable {
 public:
  SymbolTable();

  // Returns false if the table is full, or has no slot for it.
  bool add(const Symbol& symbol, bool only_at_end);

  // Writes the number of codes of each of rows [first, first + count), and puts the codes in
  // `codes`.
  void encode(const Column& text, size_t first, size_t count, uint32_t* counts,
              Buffer& codes) const;

  size_t length(uint32_t code) const { return lengths_[code]; }

  // The symbols from code 256 on.
  Column symbols() const;

 private:
  void cut(const uint8_t* text, const uint32_t* offsets, size_t count, uint32_t* counts,
           Buffer& codes) const;

  std::vector<Symbol> symbols_;
  std::vector<uint8_t> lengths_;
  std::vector<uint32_t> slots_;
};

}  // namespace zebra
