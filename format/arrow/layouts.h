#pragma once

#include "zebra/arrow_layout.h"

// Turns plain columns into Arrow's other layouts.

namespace zebra {

// What `wanted` means for one column: the members that do not apply to it are plain.
ArrowLayout layout_of(const Field& field, const ArrowLayout& wanted);

Type narrow_decimal(Type type);
void narrow_decimals(const Field& field, Column& column);

// Puts views in the place of the offsets, and drops the text if they hold all of it.
void to_views(Column& text);

// Leaves 32-bit positions in `text`, and returns the values that they stand for.
Column split_off_dictionary(const Type& type, Column& text);

}  // namespace zebra
