#pragma once

#include <cstdint>
#include <span>

#include "format/base/random_id.h"

namespace zebra {

// XXH3 of `bytes`, bound to the file and the place in it, so that sound bytes from anywhere else
// do not pass.
uint64_t checksum(std::span<const uint8_t> bytes, const RandomId& file, uint64_t offset);

}  // namespace zebra
