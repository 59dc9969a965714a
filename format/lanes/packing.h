#pragma once

#include <cstddef>
#include <cstdint>

#include "zebra/buffer.h"

namespace zebra {

// How the values of one Packed vector are stored.
struct Packing {
  uint32_t base = 0;
  unsigned width = 0;
  size_t patches = 0;
  size_t patch_bytes = 0;
  size_t size = 0;  // With the header. With marked patches, the vector may come out smaller.
};

// The smallest packing that a quick search finds for 1 to 1,024 values.
Packing choose_packing(const uint32_t* values, size_t count);

// The same, sooner, among the packings that are like `model`.
Packing choose_packing(const uint32_t* values, size_t count, const Packing& model);

void write_packed(const uint32_t* values, size_t count, const Packing& packing, Buffer& out);

}  // namespace zebra
