#pragma once

#include "reader/open_table.h"
#include "zebra/verify.h"

namespace zebra {

// All of `verify_table` that comes after opening the table.
Verification verify_open_table(const OpenTable& table, const OnProgress& on_progress);

}  // namespace zebra
