#pragma once

#include "format/encoding/encoding.h"

// For floats that were decimals once, after ALP (Afroozeh, Kuffo and Boncz, 2023). A value is its
// *digits* divided, as doubles, by 10^exponent. Division is exact for every short decimal, so one
// exponent does the work of ALP's two.
//
//   header  u8 exponent, u8 1 if there are repairs, then the header of the digits, as Int64
//   page    the digits. If there are repairs: u8 0, or u8 1 and a lane for each 32 bits of the
//           type. XORed into the quotients, they restore NaN, -0 and whatever else has no digits.
//
// Without repairs, the codes of the digits are in the order of the values, and serve as theirs.

namespace zebra {

bool alp_stores(const Type& type);

// Null if too few values are decimals. The encoder borrows `column`.
std::unique_ptr<Encoder> encode_alp(const Type& type, const Column& column);

std::unique_ptr<Decoder> read_alp(const Type& type, HeaderReader header);

}  // namespace zebra
