#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "format/base/random_id.h"
#include "zebra/storage.h"

namespace zebra {

// What a table records of a data file, and a way to open it.
struct FileSource {
  std::string path;  // For messages.
  RandomId id;
  uint64_t size = 0;
  std::function<std::unique_ptr<ReadableFile>()> open;  // Throws Corruption if it is missing.
};

// The files that one PartWriter wrote.
struct PartSource {
  uint64_t num_rows = 0;
  std::vector<FileSource> files;  // One for each group.
};

}  // namespace zebra
