#include "format/storage/local_file.h"

#include <boost/filesystem/path.hpp>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "format/storage/owner.h"

namespace zebra {
namespace {

constexpr int kMaxCreateTries = 8;

class LocalReadableFile final : public ReadableFile {
 public:
  LocalReadableFile(std::string path, Descriptor file, uint64_t size)
      : path_(std::move(path)), file_(std::move(file)), size_(size) {}

  uint64_t size() const override { return size_; }

  size_t read(uint64_t offset, std::span<uint8_t> out) const override {
    size_t done = 0;
    while (done < out.size() && offset + done < size_) {
      const ssize_t got = TEMP_FAILURE_RETRY(pread(
          file_.get(), out.data() + done, out.size() - done, static_cast<off_t>(offset + done)));
      if (got < 0) throw_errno("read", path_);
      if (got == 0) break;
      done += static_cast<size_t>(got);
    }
    return done;
  }

 private:
  std::string path_;
  Descriptor file_;
  uint64_t size_;
};

// A closer needs the size of every file, also of those that SECURE BY keeps it from reading.
class ForbiddenFile final : public ReadableFile {
 public:
  ForbiddenFile(std::string path, uint64_t size) : path_(std::move(path)), size_(size) {}

  uint64_t size() const override { return size_; }

  size_t read(uint64_t /*offset*/, std::span<uint8_t> /*out*/) const override {
    errno = EACCES;
    throw_errno("open", path_);
  }

 private:
  std::string path_;
  uint64_t size_;
};

std::string folder_of(const std::string& path) {
  const boost::filesystem::path folder = boost::filesystem::path(path).parent_path();
  return folder.empty() ? "." : folder.string();
}

// Returns how many folders were missing, which tells how far up their names need a sync.
size_t make_folders(const std::string& folder) {
  if (mkdir(folder.c_str(), 0777) == 0 || errno == EEXIST) return 1;
  if (errno != ENOENT || folder_of(folder) == folder) throw_errno("create the folder", folder);
  const size_t above = make_folders(folder_of(folder));
  mkdir(folder.c_str(), 0777);  // If it fails, so does what needs it.
  return above + 1;
}

}  // namespace

std::unique_ptr<ReadableFile> open_local_file(const std::string& path) {
  // Without O_NONBLOCK, a pipe in a file's place would hang the reader.
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file.is_open() && (errno == ENOENT || errno == ENOTDIR)) return nullptr;
  struct stat status{};
  if (!file.is_open() && errno == EACCES && stat(path.c_str(), &status) == 0) {
    if (!S_ISREG(status.st_mode)) return nullptr;
    return std::make_unique<ForbiddenFile>(path, status.st_size);
  }
  if (!file.is_open() || fstat(file.get(), &status) != 0) throw_errno("open", path);
  if (!S_ISREG(status.st_mode)) return nullptr;
  return std::make_unique<LocalReadableFile>(path, std::move(file), status.st_size);
}

void sync_folders(std::string folder, size_t ancestors) {
  for (size_t level = 0; level <= ancestors; ++level, folder += "/..") {
    const Descriptor opened(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!opened.is_open() && (errno == ENOENT || errno == ENOTDIR)) return;
    // A table may lie in a folder that its writer can only pass through.
    if (!opened.is_open() && errno == EACCES && level > 0) return;
    if (!opened.is_open() || fsync(opened.get()) != 0) throw_errno("sync", folder);
  }
}

LocalWritableFile::LocalWritableFile(std::string path, const FileOptions& options)
    : path_(std::move(path)), durable_(!options.scratch) {
  if (!options.access) {
    create_with_folders(0666);
    return;
  }
  const Owner owner = find_owner(*options.access);
  create_with_folders(0);  // Nobody else can open it before it has its owner.
  if (fchown(file_.get(), owner.user, owner.group) != 0) throw_errno("set the owner of", path_);
  // Entries inherited from the folder's default ACL would come into force with the group's bits.
  if (fremovexattr(file_.get(), "system.posix_acl_access") != 0 && errno != ENODATA &&
      errno != ENOTSUP) {
    throw_errno("clear the ACL of", path_);
  }
  if (fchmod(file_.get(), options.access->mode) != 0) throw_errno("set the mode of", path_);
}

void LocalWritableFile::create_with_folders(uint32_t mode) {
  // Another process may clear away an empty folder between our making it and using it.
  for (int tries = 1;; ++tries) {
    const int opened = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (opened >= 0) {
      file_ = Descriptor(opened);
      return;
    }
    if (errno != ENOENT || tries == kMaxCreateTries) throw_errno("create", path_);
    new_folders_ = std::max(new_folders_, make_folders(folder_of(path_)));
  }
}

void LocalWritableFile::append(std::span<const uint8_t> bytes) {
  size_ += bytes.size();
  while (!bytes.empty()) {
    const ssize_t put = TEMP_FAILURE_RETRY(write(file_.get(), bytes.data(), bytes.size()));
    if (put < 0) throw_errno("write", path_);
    bytes = bytes.subspan(static_cast<size_t>(put));
  }
  if (durable_) early_sync_.file_grew(file_.get(), size_);
}

void LocalWritableFile::close() {
  close_contents();
  if (durable_) sync_name();
}

void LocalWritableFile::close_contents() {
  if (durable_ && fsync(file_.get()) != 0) throw_errno("sync", path_);
  errno = early_sync_.finish();
  if (errno != 0) throw_errno("sync", path_);
  if (!file_.close()) throw_errno("write", path_);
}

void LocalWritableFile::sync_name() const {
  // Even a folder that we found may be new, made by a process that died before syncing its name.
  sync_folders(folder_of(path_), std::max<size_t>(new_folders_, 1));
}

}  // namespace zebra
