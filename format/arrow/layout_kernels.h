#pragma once

#include <cstddef>
#include <cstdint>

#include "zebra/batch.h"

namespace zebra {

// Copies signed integers of 8 or 16 bytes to ones of 4 or 8. Returns whether they all fit.
bool narrow_integers(const uint8_t* from, size_t width, size_t count, uint8_t* to,
                     size_t new_width);

constexpr size_t kViewBytes = 16;

// Writes Arrow's view of each row, with `text.values` as buffer 0. Returns whether any view points
// there. `views` needs the slack of a Buffer.
bool write_views(const Column& text, uint8_t* views);

}  // namespace zebra
