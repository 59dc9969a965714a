#pragma once

#include <vector>

#include "python/binding/binding.h"
#include "zebra/value.h"

namespace zebra::python {

// The values of a tuple, which holds their text and must outlive them. What is not None, a bool, a
// 64-bit int, a float, a str or bytes goes through `convert(position, value)`. That returns one of
// the first four, or a decimal as (high 64 bits, low 64 bits, scale).
std::vector<Value> to_values(const nb::tuple& row, const nb::callable& convert);

}  // namespace zebra::python
