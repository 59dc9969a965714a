#include "tools/serve/served_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "tools/failure.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

namespace fs = std::filesystem;

// Holds on to what a path leads to, without opening it. So a link that changes after the check
// cannot lead the read elsewhere.
class Pinned {
 public:
  Pinned(const fs::path& root, const std::string& path)
      : path_(path), descriptor_(::open((root / path).c_str(), O_PATH | O_CLOEXEC)) {
    if (descriptor_ >= 0 || errno == ENOENT || errno == ENOTDIR || errno == ELOOP) return;
    fail_with_errno("open", path);
  }
  Pinned(const Pinned&) = delete;
  ~Pinned() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  // Its path from `root`, if it lies within and has that type.
  std::optional<std::string> within(const fs::path& root, fs::file_type type) const {
    if (descriptor_ < 0 || fs::status(handle()).type() != type) return std::nullopt;
    const fs::path relative = fs::read_symlink(handle()).lexically_relative(root);
    if (relative.empty() || *relative.begin() == "..") return std::nullopt;
    return relative.string();
  }

  // Calls `use` with a path that leads to it, and keeps that path out of messages.
  template <typename Use>
  auto read(const Use& use) const {
    try {
      return use(handle());
    } catch (const IoError& error) {
      const std::string_view message = error.what();
      throw IoError(fmt::format("cannot read {}{}", printable(path_),
                                message.substr(std::min(message.rfind(':'), message.size()))));
    }
  }

 private:
  std::string handle() const { return fmt::format("/proc/self/fd/{}", descriptor_); }

  const std::string& path_;
  int descriptor_;
};

[[noreturn]] void refuse_to_write(const std::string& path) {
  throw IoError(printable(path) + " is served read-only");
}

}  // namespace

ServedFolder::ServedFolder(const std::string& folder) {
  std::error_code error;
  root_ = fs::canonical(folder, error);
  if (error || !fs::is_directory(root_)) throw InvalidState(printable(folder) + " is no folder");
}

std::optional<std::string> ServedFolder::find_folder(const std::string& path) const {
  return Pinned(root_, path).within(root_, fs::file_type::directory);
}

std::string ServedFolder::stamp(const std::string& path) const {
  struct stat status{};
  if (stat((root_ / path).c_str(), &status) != 0) return "";
  return fmt::format("{} {} {} {}", status.st_dev, status.st_ino, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

std::unique_ptr<ReadableFile> ServedFolder::open(const std::string& path) {
  const Pinned file(root_, path);
  if (!file.within(root_, fs::file_type::regular)) return nullptr;
  return file.read([&](const std::string& handle) { return local_->open(handle); });
}

std::optional<std::vector<std::string>> ServedFolder::list(const std::string& folder) {
  const Pinned pinned(root_, folder);
  if (!pinned.within(root_, fs::file_type::directory)) return std::nullopt;
  return pinned.read([&](const std::string& handle) { return local_->list(handle); });
}

std::unique_ptr<WritableFile> ServedFolder::create(const std::string& path, const FileOptions&) {
  refuse_to_write(path);
}

bool ServedFolder::publish(const std::string& path, std::span<const uint8_t>) {
  refuse_to_write(path);
}

void ServedFolder::remove(const std::string& path) { refuse_to_write(path); }

}  // namespace zebra::cli
