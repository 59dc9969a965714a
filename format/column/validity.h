#pragma once

#include <cstddef>
#include <cstdint>

#include "zebra/batch.h"

namespace zebra {

// Adds the validity of `count` rows, from bit `first` on, and leaves `out.length` to the caller.
// Null `bits` mean that all are valid.
void append_validity(const uint8_t* bits, size_t first, size_t count, Column& out);

}  // namespace zebra
