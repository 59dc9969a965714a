#include "tests/support/memory_storage.h"

#include <algorithm>
#include <set>

#include "zebra/error.h"

namespace zebra::test {

class MemoryStorage::Handle final : public ReadableFile, public WritableFile {
 public:
  Handle(MemoryStorage& storage, std::string path, std::shared_ptr<File> file, bool scratch = false)
      : storage_(storage), path_(std::move(path)), file_(std::move(file)), scratch_(scratch) {}

  uint64_t size() const override {
    const std::lock_guard lock(storage_.mutex_);
    return file_->bytes.size();
  }

  size_t read(uint64_t offset, std::span<uint8_t> out) const override {
    const auto lock = storage_.step("read", path_);
    const auto rest = std::span(file_->bytes).subspan(std::min(offset, file_->bytes.size()));
    const size_t size = std::min(rest.size(), out.size());
    std::ranges::copy(rest.first(size), out.begin());
    return size;
  }

  void append(std::span<const uint8_t> bytes) override {
    const auto lock = storage_.step("append", path_);
    file_->bytes.insert(file_->bytes.end(), bytes.begin(), bytes.end());
  }

  void close() override {
    const auto lock = storage_.step("close", path_);
    file_->durable = !scratch_;
  }

 private:
  MemoryStorage& storage_;
  std::string path_;
  std::shared_ptr<File> file_;
  bool scratch_;
};

std::unique_lock<std::mutex> MemoryStorage::step(std::string_view name, const std::string& path) {
  if (before_step) before_step(name, path);
  return std::unique_lock(mutex_);
}

void MemoryStorage::cut_power(std::mt19937* luck) {
  const std::lock_guard lock(mutex_);
  const auto undone = [&] { return luck == nullptr || (*luck)() % 2 == 0; };
  std::erase_if(files_, [&](const auto& entry) { return !entry.second->durable && undone(); });
  for (const auto& [path, file] : files_) {
    // A published file is whole or absent; any other may lose its end.
    if (!file->durable && !unsynced_.contains(path)) file->bytes.resize(file->bytes.size() / 2);
    file->durable = true;
  }
  for (const auto& entry : removed_) {
    if (undone()) files_.insert(entry);
  }
  unsynced_.clear();
  removed_.clear();
}

std::map<std::string, MemoryStorage::File> MemoryStorage::files() const {
  const std::lock_guard lock(mutex_);
  std::map<std::string, File> copies;
  for (const auto& [path, file] : files_) copies[path] = *file;
  return copies;
}

void MemoryStorage::overwrite(const std::string& path, std::vector<uint8_t> bytes) {
  const std::lock_guard lock(mutex_);
  files_[path] = std::make_shared<File>(File{.bytes = std::move(bytes), .durable = true});
}

std::unique_ptr<ReadableFile> MemoryStorage::open(const std::string& path) {
  const auto lock = step("open", path);
  const auto found = files_.find(path);
  return found == files_.end() ? nullptr : std::make_unique<Handle>(*this, path, found->second);
}

std::unique_ptr<WritableFile> MemoryStorage::create(const std::string& path,
                                                    const FileOptions& options) {
  const auto lock = step("create", path);
  const auto file = std::make_shared<File>(File{.access = options.access});
  if (!files_.emplace(path, file).second) throw IoError(path + " exists");
  return std::make_unique<Handle>(*this, path, file, options.scratch);
}

bool MemoryStorage::publish(const std::string& path, std::span<const uint8_t> bytes) {
  const auto file = std::make_shared<File>(File{.bytes = {bytes.begin(), bytes.end()}});
  {
    const auto lock = step("publish", path);
    if (!files_.emplace(path, file).second) return false;
    unsynced_[path] = file;
  }
  {
    const auto lock = step("settle", path);
    file->durable = true;
    unsynced_.erase(path);
  }
  step("reply", path);
  return true;
}

std::optional<std::vector<std::string>> MemoryStorage::list(const std::string& folder) {
  const auto lock = step("list", folder);
  const std::string prefix = folder.empty() ? "" : folder + "/";
  std::set<std::string> names;
  // A folder outlasts its files until their removal is durable.
  for (const Files* files : {&files_, &removed_}) {
    auto at = files->lower_bound(prefix);
    for (; at != files->end() && at->first.starts_with(prefix); ++at) {
      const std::string rest = at->first.substr(prefix.size());
      if (const size_t slash = rest.find('/'); slash != std::string::npos) {
        names.insert(rest.substr(0, slash + 1));
      } else if (files == &files_) {
        names.insert(rest);
      }
    }
  }
  if (names.empty()) return std::nullopt;
  return std::vector(names.begin(), names.end());
}

void MemoryStorage::remove(const std::string& path) {
  const auto lock = step("remove", path);
  auto node = files_.extract(path);
  if (node && node.mapped()->durable) removed_.insert(std::move(node));
}

void MemoryStorage::sync(const std::string& folder) {
  const auto lock = step("sync", folder);
  const auto inside = [&](const auto& entry) {
    return entry.first.substr(0, entry.first.rfind('/')) == folder;
  };
  for (const auto& entry : unsynced_) {
    if (inside(entry)) entry.second->durable = true;
  }
  std::erase_if(unsynced_, inside);
  std::erase_if(removed_, inside);
}

}  // namespace zebra::test
