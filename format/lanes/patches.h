#pragma once

#include <cstddef>
#include <cstdint>

#include "format/lanes/vector_format.h"

namespace zebra {

// Adds the patches of a Packed vector of `length` values, which are `bytes`, to its values
// [first, first + count) at `out`. Both have the slack of a Buffer. Throws Malformed.
void apply_patches(const VectorHeader& header, Bytes bytes, size_t length, size_t first,
                   size_t count, uint32_t* out);

// The same for the values at `positions`, which ascend and count from `origin`.
void apply_patches_at(const VectorHeader& header, Bytes bytes, size_t length,
                      std::span<const uint32_t> positions, uint32_t origin, uint32_t* out);

}  // namespace zebra
