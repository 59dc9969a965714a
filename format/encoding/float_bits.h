#pragma once

#include "format/encoding/encoding.h"

// For floats that were never decimals. Their exponents lie close together, which packing can use
// once the sign is out of the way. So a value becomes the integer
//
//   ((bits without the sign - bits of 1.0) >> shift) << 1 | sign
//
// where `shift` drops the low bits that are zero in all values, as in doubles that were floats.
//
//   header  u8 shift
//   page    a lane for each 32 bits of that integer, lowest first

namespace zebra {

// The encoder borrows `column`.
std::unique_ptr<Encoder> encode_float_bits(const Type& type, const Column& column);

std::unique_ptr<Decoder> read_float_bits(const Type& type, HeaderReader header);

}  // namespace zebra
