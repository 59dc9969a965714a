#pragma once

#include <string_view>

#include "zebra/batch.h"
#include "zebra/schema.h"

// These give a Bytes column without nulls, with a row for each of their input's.

namespace zebra {

// The value of each row's cell, in the memory that `cells` has. That of a null row means nothing.
void write_cell_values(const Field& field, const Column& values, Column& cells);

// The qualifier of each entry of a map.
Column map_qualifiers(std::string_view prefix, const Type& key_type, const Column& keys);

}  // namespace zebra
