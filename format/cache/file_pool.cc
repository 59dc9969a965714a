#include "format/cache/file_pool.h"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <list>
#include <mutex>
#include <unordered_map>

namespace zebra {
namespace {

constexpr rlim_t kMostOpenFiles = 1024;

using SharedFile = std::shared_ptr<const ReadableFile>;

// Files are opened and closed outside its lock, which a fork waits for.
class FilePool {
 public:
  static FilePool& instance() {
    static FilePool* const pool = [] {
      const auto unlock = [] { instance().mutex_.unlock(); };
      pthread_atfork([] { instance().mutex_.lock(); }, unlock, unlock);
      return new FilePool;
    }();
    return *pool;
  }

  SharedFile find(const void* owner) {
    const std::lock_guard lock(mutex_);
    const auto found = places_.find(owner);
    if (found == places_.end()) return nullptr;
    files_.splice(files_.end(), files_, found->second);
    return found->second->file;
  }

  void add(const void* owner, const SharedFile& file) {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    Files closed;
    const std::lock_guard lock(mutex_);
    if (!places_.contains(owner)) places_[owner] = files_.insert(files_.end(), {owner, file});
    while (files_.size() > std::min(limit.rlim_cur / 4, kMostOpenFiles)) {
      places_.erase(files_.front().owner);
      closed.splice(closed.end(), files_, files_.begin());
    }
  }

  void remove(const void* owner) {
    Files closed;
    const std::lock_guard lock(mutex_);
    if (const auto place = places_.extract(owner))
      closed.splice(closed.end(), files_, place.mapped());
  }

 private:
  struct Open {
    const void* owner;
    SharedFile file;
  };
  using Files = std::list<Open>;

  std::mutex mutex_;
  Files files_;  // The one read last is last.
  std::unordered_map<const void*, Files::iterator> places_;
};

class PooledFile final : public ReadableFile {
 public:
  explicit PooledFile(std::function<std::unique_ptr<ReadableFile>()> open)
      : open_(std::move(open)) {}
  ~PooledFile() override { FilePool::instance().remove(this); }

  uint64_t size() const override { return file()->size(); }

  size_t read(uint64_t offset, std::span<uint8_t> out) const override {
    return file()->read(offset, out);
  }

 private:
  SharedFile file() const {
    SharedFile found = FilePool::instance().find(this);
    if (!found) FilePool::instance().add(this, found = open_());
    return found;
  }

  std::function<std::unique_ptr<ReadableFile>()> open_;
};

}  // namespace

FileSource pooled(FileSource source) {
  source.open = [open = std::move(source.open)] { return std::make_unique<PooledFile>(open); };
  return source;
}

}  // namespace zebra
