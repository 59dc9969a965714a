#pragma once

#include "format/codec/codec.h"
#include "format/encoding/codebook.h"
#include "format/encoding/distinct.h"

// For any type with few distinct values. The header embeds them, in an encoding of their own. A
// page is a lane of positions among them. They ascend, unless it pays to put the most used texts
// first.

namespace zebra {

constexpr size_t kMaxDictionarySize = size_t{1} << 16;

// `codec` is what the header may be compressed with. The encoder does not borrow `column`.
std::unique_ptr<CodedEncoder> encode_dictionary(const Type& type, const Column& column,
                                                Distinct distinct, Codec codec);

std::unique_ptr<Decoder> read_dictionary(const Type& type, HeaderReader header);

}  // namespace zebra
