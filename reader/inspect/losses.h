#pragma once

#include <string>
#include <vector>

#include "reader/open_union.h"

namespace zebra {

// The meta block in which a table records what a salvage lost, a line for each loss.
constexpr const char* kLossesBlock = "zebra.losses";

// Those of each table in turn.
std::vector<std::string> recorded_losses(const OpenUnion& source);

}  // namespace zebra
