#pragma once

#include <string_view>

#include "format/predicate/condition.h"
#include "zebra/schema.h"

namespace zebra {

// Reads an SQL condition over the columns of `schema`. A blank text passes every row. Throws
// InvalidArgument, showing the place.
Condition bind_where(std::string_view text, const Schema& schema);

}  // namespace zebra
