#pragma once

#include "format/encoding/encoding.h"

// Frame of reference, for any type but text. The header is a Frame (number_kernels.h), and a page
// is a lane of each value's offset in it. A constant is a frame of one offset, and its lanes are
// bare headers. WideFrame is for offsets beyond 32 bits: a second lane holds their high halves.

namespace zebra {

// Null if a value's rank needs more than 64 bits. The encoder may borrow `column`.
std::unique_ptr<Encoder> encode_frame(const Type& type, const Column& column);

std::unique_ptr<Decoder> read_frame(const Type& type, HeaderReader header);
std::unique_ptr<Decoder> read_wide_frame(const Type& type, HeaderReader header);

}  // namespace zebra
