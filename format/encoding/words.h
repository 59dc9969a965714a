#pragma once

#include "format/encoding/encoding.h"

// For 16-byte numbers too far apart for a frame. The header is empty. A page has a lane for each 32
// bits of the type, lowest first.

namespace zebra {

// The encoder borrows `column`.
std::unique_ptr<Encoder> encode_words(const Column& column);

std::unique_ptr<Decoder> read_words(const Type& type, HeaderReader header);

}  // namespace zebra
