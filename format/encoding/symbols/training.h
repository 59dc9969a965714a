#pragma once

#include <cstdint>
#include <vector>

#include "format/encoding/symbols/symbol_table.h"

namespace zebra {

struct TrainedSymbols {
  SymbolTable table;

  // What is stored for each code of the table. The most used come first, and so pack into few bits.
  std::vector<uint32_t> stored_codes;
  Column symbols;  // By stored code.
};

// Finds the symbols that suit a sample of `text`, in the manner of FSST (Boncz, Neumann and Leis,
// 2020): cut a sample with the table so far, count its symbols and their pairs, keep the best, and
// repeat. The table grows for as long as that pays. The time is in proportion to the text, up to a
// bound.
TrainedSymbols train_symbols(const Column& text);

}  // namespace zebra
