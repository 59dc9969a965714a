#pragma once

#include <atomic>
#include <cstdint>

namespace zebra {

// Remembers the process that made it, without a system call to check it by.
class ProcessMark {
 public:
  ProcessMark();

  // Whether this process is a fork of that one.
  bool forked() const { return forks_.load(std::memory_order_relaxed) != forks_at_start_; }

  // Throws InvalidState in a fork. `what` is the owner of the mark, as in "inserter".
  void require_same_process(const char* what) const {
    if (forked()) refuse(what);
  }

 private:
  [[noreturn]] static void refuse(const char* what);

  static inline std::atomic<uint64_t> forks_ = 0;
  uint64_t forks_at_start_ = forks_;
};

// For the destructor of what owns `impl`. In a fork, its files and threads are the parent's, so it
// is let go of and not destroyed.
template <typename Pointer>
void abandon_if_forked(Pointer& impl) {
  if (impl && impl->process().forked()) static_cast<void>(impl.release());
}

}  // namespace zebra
