#pragma once

#include <string>

#include "zebra/schema.h"

namespace zebra {

// The most digits of a decimal of `size` bytes; 0 if there is no such decimal.
constexpr int max_decimal_precision(int size) {
  return size == 4 ? 9 : size == 8 ? 18 : size == 16 ? 38 : 0;
}

// The most items that fixed-size lists, one within another, may put in a value. A null takes as
// much memory as they do.
constexpr int kMaxFixedItems = 1 << 24;

// "nested more than 64 levels deep", for messages.
std::string too_deep();

// Whether `type` is one that the schema language can say.
bool is_valid(const Type& type);

// For a schema that was built in code or read from a file. Throws InvalidArgument if it has no
// column, a name twice, a name that Arrow cannot carry, or an invalid type.
void check_schema(const Schema& schema);

}  // namespace zebra
