#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string>

#include "python/binding/s3/call.h"
#include "zebra/storage.h"

namespace zebra::python {

// Keeps the blocks that some files read last in memory. Safe to share between threads.
class RecentBlocks {
 public:
  void keep(std::shared_ptr<const void> block) {
    const std::lock_guard lock(mutex_);
    blocks_[kept_++ % blocks_.size()].swap(block);
  }

 private:
  std::mutex mutex_;
  std::array<std::shared_ptr<const void>, 64> blocks_;
  size_t kept_ = 0;
};

// Null if there is no such object. One request brings its size and its end.
std::unique_ptr<ReadableFile> open_s3_file(std::shared_ptr<const Socket> service,
                                           std::shared_ptr<RecentBlocks> recent,
                                           const std::string& url);

}  // namespace zebra::python
