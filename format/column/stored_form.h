#pragma once

#include <cstddef>

#include "zebra/batch.h"
#include "zebra/schema.h"

// Encodings know two kinds of values: integers of 1 to 16 bytes (a float is its bits), and text
// behind offsets. So they see a Bool as a UInt8, and FixedBytes as Bytes.

namespace zebra {

Type stored_type(const Type& type);

// Also clears what the null rows of text held: it becomes empty, and FixedBytes zeros.
void to_stored_form(const Type& type, Column& column);

void from_stored_form(const Type& type, Column& column);

}  // namespace zebra
