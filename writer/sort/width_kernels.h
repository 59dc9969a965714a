#pragma once

#include <cstddef>

#include "zebra/buffer.h"

// For signed integers of 1, 2, 4, 8 or 16 bytes.

namespace zebra {

// The least of those widths that holds all of `values`.
size_t needed_width(const Buffer& values, size_t width);

// Requires that they fit.
void append_with_width(const Buffer& values, size_t width, size_t new_width, Buffer& out);

}  // namespace zebra
