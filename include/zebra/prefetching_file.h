#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "zebra/storage.h"

namespace zebra {

struct ByteRange {
  uint64_t offset = 0;
  uint64_t size = 0;
};

// What a Storage opens if each of its reads is slow to start. Scans tell it what they will read.
class PrefetchingFile : public ReadableFile {
 public:
  // Starts to fetch `ranges`, which ascend and do not touch. Reads that lie within one of them are
  // served from memory for as long as the result is kept.
  virtual std::shared_ptr<const void> prefetch(std::vector<ByteRange> ranges) const = 0;
};

}  // namespace zebra
