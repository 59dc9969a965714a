#pragma once

#include "format/codec/codec.h"
#include "format/encoding/encoding.h"

namespace zebra {

struct SymbolMemory;

struct EncodingOptions {
  Codec codec = Codec::None;  // What the pages may be compressed with afterwards.
  size_t threads = 1;
  SymbolMemory* symbols = nullptr;
};

struct ChosenEncoding {
  std::unique_ptr<Encoder> encoder;  // May borrow the column, unless it is a CodedEncoder.
  size_t page_rows = kMaxPageRows;
};

// Where to take a sample: in the middle of the values, which blanks may put far from the middle
// row.
size_t typical_row(const Type& type, const Column& column);

// Picks an encoding for a column in stored form, with at least one row, by trying samples of it.
ChosenEncoding choose_encoding(const Type& type, const Column& column,
                               const EncodingOptions& options);

// The same for the values of a dictionary, in pages of kMaxPageRows.
std::unique_ptr<Encoder> encode_distinct_values(const Type& type, const Column& column,
                                                Codec codec);

}  // namespace zebra
