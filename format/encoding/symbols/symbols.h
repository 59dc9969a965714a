#pragma once

#include <mutex>

#include "format/encoding/encoding.h"

// Text as codes of up to 16 bits, each for a *symbol* of up to 16 bytes. Any one value can be
// decoded alone, with a copy for each code.
//
//   header  the symbols, embedded
//   page    a lane of how many codes each value has; a lane of the codes

namespace zebra {

class SymbolTable;

// The table that a column's last chunk used. Training takes as long as encoding a few megabytes,
// so the next chunk uses it too if it still fits. Safe to share between threads.
struct SymbolMemory {
  std::mutex mutex;
  std::shared_ptr<const SymbolTable> table;
  double codes_per_byte = 0;  // On the chunk that it was trained for.
};

// One that suits `column`, which has some text. `memory` may be null.
std::shared_ptr<const SymbolTable> find_symbols(const Column& column, SymbolMemory* memory,
                                                size_t threads);

// About the bits that each value of `sample`, which has some text, would take.
double estimate_symbol_bits(const SymbolTable& table, const Column& sample);

// Cuts all of `column` at once. If that does not shrink it, the encoder is plain and borrows it.
std::unique_ptr<Encoder> encode_symbols(const SymbolTable& table, const Column& column,
                                        size_t threads);

std::unique_ptr<Decoder> read_symbols(const Type& type, HeaderReader header);

}  // namespace zebra
