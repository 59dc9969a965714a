#pragma once

#include <mutex>

#include "format/encoding/encoding.h"

// Text as codes of up to 16 bits, each for a *symbol* of up to 16 bytes. Any one value can be
// decoded alone, with a copy for each code.
//
//   header  the symbols, embedded
//   page    a lane of how many codes each value has; a lane of the codes

namespace zebra {

struct TrainedSymbols;

// The table that a column's last chunk used. Training takes as long as encoding a few megabytes,
// so the next chunk uses it too if it still fits. Safe to share between threads.
struct SymbolMemory {
  std::mutex mutex;
  std::shared_ptr<const TrainedSymbols> table;
  double codes_per_byte = 0;  // On the chunk that it was trained for.
};

// Requires some text. `memory` may be null. The encoder borrows `column`.
std::unique_ptr<Encoder> encode_symbols(const Column& column, SymbolMemory* memory);

std::unique_ptr<Decoder> read_symbols(const Type& type, HeaderReader header);

}  // namespace zebra
