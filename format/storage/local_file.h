#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "format/storage/descriptor.h"
#include "format/storage/early_sync.h"
#include "zebra/storage.h"

namespace zebra {

// Null unless `path` is a regular file.
std::unique_ptr<ReadableFile> open_local_file(const std::string& path);

// Syncs `folder`, and that many of the folders above it. One that is absent has nothing to sync.
void sync_folders(std::string folder, size_t ancestors);

class LocalWritableFile final : public WritableFile {
 public:
  LocalWritableFile(std::string path, const FileOptions& options);

  void append(std::span<const uint8_t> bytes) override;
  void close() override;

  // The two halves of `close`.
  void close_contents();
  void sync_name() const;

 private:
  void create_with_folders(uint32_t mode);

  std::string path_;
  bool durable_;
  Descriptor file_{-1};
  size_t new_folders_ = 0;
  uint64_t size_ = 0;
  EarlySync early_sync_;
};

}  // namespace zebra
