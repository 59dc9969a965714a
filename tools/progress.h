#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

namespace zebra::cli {

// A bar on standard error, if that is a terminal, for work that has taken more than half a second.
// It is erased before each message and when it is destroyed.
class Progress {
 public:
  // Shows nothing until `start`.
  Progress();
  ~Progress();

  // Begins a step, such as "verifying". A `total` of 0 is unknown: then only the time is shown.
  void start(std::string label, uint64_t total = 0);

  // From any thread, and cheap.
  void add(uint64_t amount) { done_.fetch_add(amount, std::memory_order_relaxed); }
  void set(uint64_t done) { done_.store(done, std::memory_order_relaxed); }

 private:
  class Painter;

  std::atomic<uint64_t> done_ = 0;
  std::unique_ptr<Painter> painter_;  // Only on a terminal.
};

// Writes to standard error in place of the bar, which then shows again below.
void print_above_progress(const std::string& lines);

}  // namespace zebra::cli
