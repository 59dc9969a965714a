#pragma once

#include <cstdint>

#include "format/predicate/condition.h"
#include "zebra/batch.h"

namespace zebra {

// Sets the bit of each value of `column` that matches the pattern, whether `like` is negated or
// not.
void mark_matches(const Like& like, const Column& column, uint8_t* bits);

// A text that every match holds. It may be empty.
std::string longest_literal(const Like& like);

// Sets the bit of each value that holds `literal`, which is not empty.
void mark_holders(std::string_view literal, const Column& column, uint8_t* bits);

}  // namespace zebra
