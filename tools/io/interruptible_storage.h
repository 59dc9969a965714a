#pragma once

#include <string>

#include "tools/progress.h"
#include "zebra/options.h"

namespace zebra::cli {

// Defers interrupts, and lets them end a long call of the library that writes to `table`, such as
// a merge, as a full disk would. The bytes that it writes are added to `progress`, if there is one.
void make_interruptible(const std::string& table, Options& options, Progress* progress = nullptr);

}  // namespace zebra::cli
