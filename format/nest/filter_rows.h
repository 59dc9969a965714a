#pragma once

#include "format/nest/stored_source.h"
#include "format/nest/window.h"

namespace zebra {

// Clears the bits of the rows that statistics rule out. It reads no page.
void prune_rows(const Condition& condition, StoredSource& source, Window& rows);

// Clears the bits of all rows that fail `condition`.
void filter_rows(const Condition& condition, StoredSource& source, Window& rows);

}  // namespace zebra
