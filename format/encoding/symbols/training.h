#pragma once

#include "format/encoding/symbols/symbol_table.h"

namespace zebra {

// Finds the symbols that suit a sample of `text`, in the manner of FSST (Boncz, Neumann and Leis,
// 2020): cut a sample with the table so far, count its symbols and their pairs, keep the best, and
// repeat. The table grows for as long as that pays. The time is in proportion to the text, up to a
// bound.
SymbolTable train_symbols(const Column& text, size_t threads);

}  // namespace zebra
