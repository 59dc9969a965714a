#pragma once

#include <string>
#include <vector>

#include "reader/open_union.h"
#include "zebra/info.h"
#include "zebra/verify.h"

namespace zebra {

// The meta block in which a table records what a salvage lost, a line for each loss.
constexpr const char* kLossesBlock = "zebra.losses";

// Those of each table in turn.
std::vector<std::string> recorded_losses(const OpenUnion& source);

TableInfo describe_tables(const OpenUnion& source);

Verification verify_open_table(const OpenTable& table, const OnProgress& on_progress);

}  // namespace zebra
