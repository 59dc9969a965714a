#pragma once

#include "zebra/arrow.h"
#include "zebra/schema.h"

namespace zebra {

// One column's name, logical type, nullability and metadata, whatever its layout. Throws
// InvalidArgument, naming the column, for a type that Zebra cannot keep.
Field import_field(const ArrowSchema& source);

}  // namespace zebra
