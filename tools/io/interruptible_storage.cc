#include "tools/io/interruptible_storage.h"

#include <utility>

#include "tools/interrupt.h"
#include "zebra/storage.h"

namespace zebra::cli {
namespace {

class InterruptibleFile : public WritableFile {
 public:
  InterruptibleFile(std::unique_ptr<WritableFile> file, Progress* progress)
      : file_(std::move(file)), progress_(progress) {}

  void append(std::span<const uint8_t> bytes) override {
    check_interrupt();
    file_->append(bytes);
    if (progress_ != nullptr) progress_->add(bytes.size());
  }

  void close() override { file_->close(); }

 private:
  std::unique_ptr<WritableFile> file_;
  Progress* progress_;
};

// Only new files are cut short: all else is needed to clean up and to reopen the table.
class InterruptibleStorage : public Storage {
 public:
  explicit InterruptibleStorage(Progress* progress) : progress_(progress) {}

  std::unique_ptr<WritableFile> create(const std::string& path,
                                       const FileOptions& options) override {
    return std::make_unique<InterruptibleFile>(local_->create(path, options), progress_);
  }

  std::unique_ptr<ReadableFile> open(const std::string& path) override {
    return local_->open(path);
  }
  bool publish(const std::string& path, std::span<const uint8_t> bytes) override {
    return local_->publish(path, bytes);
  }
  std::optional<std::vector<std::string>> list(const std::string& folder) override {
    return local_->list(folder);
  }
  void remove(const std::string& path) override { local_->remove(path); }
  void sync(const std::string& folder) override { local_->sync(folder); }
  void check_access(const Access& access) override { local_->check_access(access); }

 private:
  std::shared_ptr<Storage> local_ = local_storage();
  Progress* progress_;
};

}  // namespace

void make_interruptible(const std::string& table, Options& options, Progress* progress) {
  defer_interrupts();
  // The library refuses a URL only if it is given no storage.
  if (table.find("://") != std::string::npos) return;
  options.storage = std::make_shared<InterruptibleStorage>(progress);
}

}  // namespace zebra::cli
