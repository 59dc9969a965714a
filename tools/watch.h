#pragma once

#include <string>
#include <utility>

#include "tools/interrupt.h"
#include "tools/progress.h"
#include "zebra/progress.h"

namespace zebra::cli {

// Follows one long call of the library: it shows its progress, and lets Ctrl-C end it cleanly.
class Watch {
 public:
  explicit Watch(std::string label) : label_(std::move(label)) { defer_interrupts(); }

  OnProgress callback() {
    return [this](uint64_t done, uint64_t total) {
      check_interrupt();
      if (!std::exchange(started_, true)) progress_.start(label_, total);
      progress_.set(done);
    };
  }

 private:
  std::string label_;
  bool started_ = false;
  Progress progress_;
};

}  // namespace zebra::cli
