#pragma once

#include <cstddef>

#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra {

// Throws InvalidArgument, without naming the column, unless it is a sound column of `rows` values:
// buffers that are large enough, a true count of nulls, offsets that ascend, and strings in UTF-8.
void check_column(const Type& type, const Column& column, size_t rows);

}  // namespace zebra
