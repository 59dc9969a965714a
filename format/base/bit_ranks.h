#pragma once

#include <cstddef>
#include <cstdint>

namespace zebra {

// Replaces each of the ascending `positions` with the number of set bits before it. `bits` must
// have the slack of a Buffer.
void count_bits_before(const uint8_t* bits, uint32_t* positions, size_t count);

}  // namespace zebra
