#pragma once

#include "format/encoding/encoding.h"

// Text as it is. The header is empty. A page is a lane of lengths, and then the bytes.

namespace zebra {

// The encoder borrows `column`.
std::unique_ptr<Encoder> encode_plain(const Column& column);

std::unique_ptr<Decoder> read_plain(const Type& type, HeaderReader header);

}  // namespace zebra
