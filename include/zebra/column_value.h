#pragma once

#include <cstddef>

#include "zebra/batch.h"
#include "zebra/value.h"

namespace zebra {

// One value of a column that is not nested, as an inserter takes it. Text points into `column`.
Value scalar_at(const Type& type, const Column& column, size_t row);

}  // namespace zebra
