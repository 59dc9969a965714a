#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <random>
#include <string>
#include <vector>

#include "zebra/storage.h"

namespace zebra::test {

// A Storage in memory that promises no more than the interface does: what others can see need not
// be durable yet.
class MemoryStorage : public Storage {
 public:
  struct File {
    std::vector<uint8_t> bytes;
    std::optional<Access> access;
    bool durable = false;
  };

  // Called before each step, such as ("append", path). It may throw or block. A publish takes three
  // steps: "publish" before it shows, "settle" before it is durable, and "reply".
  std::function<void(std::string_view step, const std::string& path)> before_step;

  // Each change that is not durable is undone or, if `luck` is given, perhaps kept.
  void cut_power(std::mt19937* luck = nullptr);

  std::map<std::string, File> files() const;
  void overwrite(const std::string& path, std::vector<uint8_t> bytes);

  std::unique_ptr<ReadableFile> open(const std::string& path) override;
  std::unique_ptr<WritableFile> create(const std::string& path,
                                       const FileOptions& options) override;
  bool publish(const std::string& path, std::span<const uint8_t> bytes) override;
  std::optional<std::vector<std::string>> list(const std::string& folder) override;
  void remove(const std::string& path) override;
  void sync(const std::string& folder) override;
  void check_access(const Access& /*access*/) override {}

 private:
  class Handle;
  using Files = std::map<std::string, std::shared_ptr<File>>;

  std::unique_lock<std::mutex> step(std::string_view name, const std::string& path);

  mutable std::mutex mutex_;
  Files files_;
  Files unsynced_;  // Published, and not durable yet.
  Files removed_;   // Durable, and not durably removed yet.
};

}  // namespace zebra::test
