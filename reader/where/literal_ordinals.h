#pragma once

#include "format/predicate/condition.h"
#include "reader/where/operand.h"

// Where a literal falls among the ordinals of a type that has them.

namespace zebra {

// The ordinals whose order is that of their values: all of them, but for a float's NaNs with the
// sign set, which come first as ordinals and last as values.
OrdinalRange ordered_ordinals(const Type& type);

// Those of them that equal `literal`. If there is none, `high` is `low - 1`, and lower ordinals
// are still the lesser values. Throws InvalidArgument if the literal does not suit the type.
OrdinalRange ordinals_equal_to(const Type& type, const Operand& literal);

}  // namespace zebra
