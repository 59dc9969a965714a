#include "format/storage/early_sync.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <thread>

#include "format/storage/descriptor.h"

namespace zebra {
namespace {

constexpr uint64_t kLeastBytesSynced = uint64_t{2} << 20;

}  // namespace

void EarlySync::file_grew(int descriptor, uint64_t size) {
  if (size - synced_ < kLeastBytesSynced || outcome_->running) return;
  // The thread has a descriptor of its own, so an abandoned file need not wait for it.
  Descriptor own(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
  if (!own.is_open()) return;
  synced_ = size;
  outcome_->running = true;
  try {
    std::thread([outcome = outcome_, file = std::move(own)] {
      if (fdatasync(file.get()) != 0) outcome->error = errno;
      outcome->running = false;
      outcome->running.notify_all();
    }).detach();
  } catch (const std::system_error&) {
    outcome_->running = false;  // The last sync does the work.
  }
}

int EarlySync::finish() {
  outcome_->running.wait(true);
  return outcome_->error;
}

}  // namespace zebra
