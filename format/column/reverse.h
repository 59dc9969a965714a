#pragma once

#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra {

// Puts the rows in the opposite order.
void reverse_rows(const Type& type, Column& column);

}  // namespace zebra
