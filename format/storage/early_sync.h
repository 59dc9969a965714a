#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace zebra {

// Syncs a file in the background while it is still being written, so that the last sync is short.
// Starting write-back is not enough: a disk with a large cache, as virtual ones have, keeps all of
// its work for the flush.
class EarlySync {
 public:
  // Call it after each write. It may start a sync, and never waits for one.
  void file_grew(int descriptor, uint64_t size);

  // Waits for a sync under way, and returns the errno of any that failed, or 0. The kernel reports
  // a failure only once, so the last sync would not repeat it.
  int finish();

 private:
  struct Outcome {
    std::atomic<bool> running = false;
    std::atomic<int> error = 0;
  };

  std::shared_ptr<Outcome> outcome_ = std::make_shared<Outcome>();
  uint64_t synced_ = 0;
};

}  // namespace zebra
