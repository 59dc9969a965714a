#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace zebra {

// Safe to share between threads.
class ReadableFile {
 public:
  virtual ~ReadableFile() = default;

  virtual uint64_t size() const = 0;

  // Fills `out` from `offset` and returns the bytes read, which are fewer only at the file's end.
  virtual size_t read(uint64_t offset, std::span<uint8_t> out) const = 0;
};

// One thread at a time uses it. If it is destroyed unclosed, any part of the file may remain.
class WritableFile {
 public:
  virtual ~WritableFile() = default;

  virtual void append(std::span<const uint8_t> bytes) = 0;

  // Ends the file. On return its bytes and its name are durable, unless it is a scratch file.
  virtual void close() = 0;
};

// Who may read a file, as `SECURE BY` says.
struct Access {
  std::string user;   // A name or a number. Empty leaves the writer as the owner.
  std::string group;  // Likewise.
  uint32_t mode = 0;  // Permission bits, such as 0640.

  bool operator==(const Access&) const = default;
};

struct FileOptions {
  std::optional<Access> access;  // Holds from before the first byte.
  bool scratch = false;          // Only this process will read it, so it need not be durable.
};

// All that Zebra asks of a file system or an object store. Paths are joined with '/', and folders
// come into being with their first file. Every call must see all that was closed or published
// before it began. Any thread may call; failures are IoError.
class Storage {
 public:
  virtual ~Storage() = default;

  // Null if there is no such file.
  virtual std::unique_ptr<ReadableFile> open(const std::string& path) = 0;

  // Starts a file whose name has never been used.
  virtual std::unique_ptr<WritableFile> create(const std::string& path,
                                               const FileOptions& options) = 0;

  // Makes a whole, durable file appear at once, or returns false if the name is taken. If it
  // throws, either may have happened. It may leave a file `<path>.<32 hex digits>.tmp` behind.
  virtual bool publish(const std::string& path, std::span<const uint8_t> bytes) = 0;

  // The names in a folder, in any order; those of folders end in '/'. Unset if there is no such
  // folder.
  virtual std::optional<std::vector<std::string>> list(const std::string& folder) = 0;

  // Deletes a file, if it exists. A path that ends in '/' deletes a folder, if it is empty.
  virtual void remove(const std::string& path) = 0;

  // Makes durable what anyone has published in `folder` or removed from it, and its own name.
  // Storage that shows nothing before it is durable has nothing to do.
  virtual void sync(const std::string& folder);

  // Throws InvalidArgument unless `create` can honour `access`. By default it cannot.
  virtual void check_access(const Access& access);
};

// The local file system, or a mounted one with hard links, such as NFS with `lookupcache=none`.
std::shared_ptr<Storage> local_storage();

}  // namespace zebra
