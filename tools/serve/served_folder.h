#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "zebra/storage.h"

namespace zebra::cli {

// The inside of one folder as read-only storage, with paths relative to it. What a link leads to
// outside of it does not exist.
class ServedFolder : public Storage {
 public:
  // Throws InvalidState if `folder` is none.
  explicit ServedFolder(const std::string& folder);

  // `path` without its links, if it is a folder.
  std::optional<std::string> find_folder(const std::string& path) const;

  // Changes whenever what is at `path` is made, changed, replaced or deleted.
  std::string stamp(const std::string& path) const;

  std::unique_ptr<ReadableFile> open(const std::string& path) override;
  std::optional<std::vector<std::string>> list(const std::string& folder) override;

  std::unique_ptr<WritableFile> create(const std::string& path, const FileOptions&) override;
  bool publish(const std::string& path, std::span<const uint8_t>) override;
  void remove(const std::string& path) override;

 private:
  std::filesystem::path root_;
  std::shared_ptr<Storage> local_ = local_storage();
};

}  // namespace zebra::cli
