#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "format/file/part_source.h"
#include "meta/stored/frame.h"
#include "meta/stored/record.h"
#include "zebra/options.h"
#include "zebra/storage.h"

namespace zebra {

// The folder of one table in a Storage. Names are relative to it. Cheap to copy, and thread-safe.
class TableFolder {
 public:
  TableFolder(const std::string& path, const Options& options);

  Storage& storage() const { return *storage_; }
  const std::string& root() const { return root_; }
  std::string path(std::string_view name) const;

  // The folder as messages show it.
  const std::string& shown() const { return shown_; }
  std::string shown(std::string_view name) const;

  // Empty if there is no such folder.
  std::vector<std::string> list(std::string_view folder) const;
  bool exists(std::string_view name) const { return storage_->open(path(name)) != nullptr; }
  void sync(std::string_view folder) const { storage_->sync(path(folder)); }

  // Makes the state entries durable, and the folder's own name, whoever made them.
  void sync_existence() const;

  // Opens a file that a record names. Throws Corruption if it is missing.
  std::unique_ptr<ReadableFile> open_recorded(const std::string& name) const;

  // For cleaning up after a failure: what cannot be deleted is left to the next sweep.
  void try_remove(std::string_view name) const noexcept;

  // Returns whether the file that has `name` from now on carries `label.id`. It is durable,
  // whoever published it.
  bool publish(const std::string& name, const FrameLabel& label, Bytes head = {},
               Bytes tail = {}) const;

  PartSource part_source(const Record& part) const;

 private:
  std::shared_ptr<Storage> storage_;
  std::string root_;
  std::string shown_;
};

}  // namespace zebra
