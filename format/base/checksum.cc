#include "format/base/checksum.h"

#ifdef __x86_64__
#include <xxh_x86dispatch.h>  // Picks AVX2 or AVX-512 at run time.
#else
#include <xxhash.h>
#endif

#include "format/base/bytes.h"

namespace zebra {

uint64_t checksum(std::span<const uint8_t> bytes, const RandomId& file, uint64_t offset) {
  const uint64_t id = load<uint64_t>(file.bytes.data()) ^ load<uint64_t>(file.bytes.data() + 8);
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), id + offset);
}

}  // namespace zebra
