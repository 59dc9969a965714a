#pragma once

#include <cstddef>
#include <vector>

#include "format/predicate/condition.h"

// Builds conditions in their simplest form: nested terms are flattened, constants are folded, and
// the range tests on one column become one test.

namespace zebra {

Condition constant(bool passes);

// The ranges may overlap, touch or be empty, in any order.
Condition in_ranges(size_t column, std::vector<OrdinalRange> ranges);
Condition in_ranges(size_t column, std::vector<TextRange> ranges);

Condition all_of(std::vector<Condition> terms);
Condition any_of(std::vector<Condition> terms);

}  // namespace zebra
