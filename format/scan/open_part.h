#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "format/file/file_reader.h"
#include "format/scan/part_layout.h"

namespace zebra {

// Throws Corruption.
std::vector<ChunkEntry> read_directory(const FileReader& file, const StoredColumn& column);

// The files and directories of one part, each read when it is first needed. Safe to share between
// threads. Columns are stored columns. Throws Corruption.
class OpenPart {
 public:
  OpenPart(std::shared_ptr<const PartLayout> layout, PartSource source);

  const PartLayout& layout() const { return *layout_; }

  // All of a part's files have the same stripes.
  const FileReader& file_of(size_t column) const;

  const std::vector<ChunkEntry>& directory(size_t column) const;

 private:
  const FileReader& open_file(size_t group) const;

  std::shared_ptr<const PartLayout> layout_;
  PartSource source_;
  mutable std::mutex mutex_;
  mutable std::map<size_t, FileReader> files_;
  mutable std::unordered_map<size_t, std::vector<ChunkEntry>> directories_;
};

}  // namespace zebra
