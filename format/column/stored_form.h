#pragma once

#include <cstddef>

#include "zebra/batch.h"
#include "zebra/schema.h"

// Encodings know two kinds of values: integers of 1 to 16 bytes (a float is its bits), and text
// behind offsets. So they see a Bool as a UInt8, FixedBytes as Bytes, and something in every row.

namespace zebra {

Type stored_type(const Type& type);

// Also clears what null rows held: text becomes empty, FixedBytes zeros, and the other types
// repeat a neighbour. Requires a row that is not null.
void to_stored_form(const Type& type, Column& column);

void from_stored_form(const Type& type, Column& column);

// Gives each null row of `column` the value of the row before it, in `values` of `width` bytes.
// That adds no run, and widens no page's range: nothing is taken from another page, but for a page
// of nothing but nulls.
void fill_null_rows(const Column& column, size_t width, uint8_t* values);

}  // namespace zebra
