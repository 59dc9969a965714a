#pragma once

#include <functional>

#include "format/encoding/encoding.h"

// For sorted keys and other text that starts like the row before it.
//
//   header  the header of the suffixes' encoding
//   page    a lane of how many bytes each value shares with the one before it; the suffixes
//
// The first row of a page, and every 128th, shares nothing, so one value needs few others.

namespace zebra {

// Whether the prefixes of a sample are long enough to be worth the slower decoding.
bool shares_prefixes(const Column& column);

// `encode_suffixes` may borrow its argument. The encoder does not borrow `column`.
std::unique_ptr<Encoder> encode_prefix(
    const Column& column, size_t page_rows,
    const std::function<std::unique_ptr<Encoder>(const Column&)>& encode_suffixes);

std::unique_ptr<Decoder> read_prefix(const Type& type, HeaderReader header);

}  // namespace zebra
