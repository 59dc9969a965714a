#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace zebra {

// The memory behind every Buffer. Touching fresh small pages is ten times slower than decoding into
// them, so large blocks are cut from huge pages and used again while they are still in the cache.

// At least `size` bytes, aligned to 16, or to 64 if they are many. Throws std::bad_alloc.
std::span<uint8_t> pool_allocate(size_t size);

// Takes exactly what `pool_allocate` returned. Any thread may call it.
void pool_free(std::span<uint8_t> block);

}  // namespace zebra
