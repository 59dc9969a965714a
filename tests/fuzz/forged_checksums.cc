#include "tests/fuzz/forged_checksums.h"

#include <xxhash.h>

#include <algorithm>

#include "format/base/bytes.h"
#include "format/base/checksum.h"

namespace zebra {

std::vector<RandomId> fuzz::forged_files;

uint64_t checksum(std::span<const uint8_t> bytes, const RandomId& file, uint64_t offset) {
  if (std::ranges::count(fuzz::forged_files, file) != 0) {
    return load<uint64_t>(bytes.data() + bytes.size());
  }
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(),
                              load<uint64_t>(file.bytes.data()) + offset);
}

}  // namespace zebra
