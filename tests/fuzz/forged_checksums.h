#pragma once

#include <vector>

#include "format/base/random_id.h"

namespace zebra::fuzz {

// This program has its own `zebra::checksum`. For a block of one of these data files it gives the
// bytes that follow the block, so every checksum is right, wherever a changed size puts it.
extern std::vector<RandomId> forged_files;

}  // namespace zebra::fuzz
