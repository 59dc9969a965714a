#pragma once

#include <cstddef>

#include "format/nest/stored_source.h"

namespace zebra {

// The wanted values of a field, as users see them, from a window of its stored columns.
Column assemble(const StoredNode& node, StoredSource& source, size_t first,
                const Selection& wanted);

}  // namespace zebra
