#pragma once

#include "format/encoding/symbols/symbol_table.h"

namespace zebra {

// Finds the symbols that suit a sample of `text`, in the manner of FSST (Boncz, Neumann and Leis,
// 2020): cut the sample with the table so far, count its symbols and their pairs, keep the best,
// and repeat. The time is in proportion to the text, up to a bound.
SymbolTable train_symbols(const Column& text);

}  // namespace zebra
