#pragma once

#include <string>

#include "zebra/options.h"

namespace zebra {

// Whether a part of that name is committed, for a retry that is too late to start an inserter.
// Unlike `BasicTable::status`, it promises that the closed table will hold the part unless that is
// dropped; to that end, a close that is under way starts again.
bool confirm_part(const std::string& path, const std::string& name, const Options& options = {});

}  // namespace zebra
