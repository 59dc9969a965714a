#include "tools/progress.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>
#include <utility>

namespace zebra::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kFirstPaint = std::chrono::milliseconds(500);
constexpr auto kRepaint = std::chrono::milliseconds(100);
constexpr size_t kBarWidth = 30;

std::mutex screen;
size_t painted_width = 0;

// Spaces erase the old line, since they need nothing of the terminal.
void paint(const std::string& line) {
  if (line.empty() && painted_width == 0) return;
  std::fputs(fmt::format("\r{:<{}}\r", line, std::max(painted_width, line.size())).c_str(), stderr);
  painted_width = line.size();
}

// A line that wraps could not be erased.
size_t widest_line() {
  winsize size{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  return size.ws_col == 0 ? SIZE_MAX : size.ws_col - size_t{1};
}

std::string bar(uint64_t done, uint64_t total) {
  if (total == 0) return "";
  const double share = std::min(1.0, static_cast<double>(done) / static_cast<double>(total));
  const std::string filled(static_cast<size_t>(share * kBarWidth), '#');
  return fmt::format(" [{:<{}}] {:3}%", filled, kBarWidth, static_cast<int>(share * 100));
}

}  // namespace

class Progress::Painter {
 public:
  explicit Painter(const std::atomic<uint64_t>& done)
      : thread_([this, &done](const std::stop_token& stop) { run(stop, done); }) {}

  void start(std::string label, uint64_t total) {
    const std::lock_guard lock(screen);
    label_ = std::move(label);
    total_ = total;
  }

 private:
  void run(const std::stop_token& stop, const std::atomic<uint64_t>& done) {
    const Clock::time_point began = Clock::now();
    std::condition_variable_any stopped;
    std::unique_lock lock(screen);
    for (auto pause = kFirstPaint;
         !stopped.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
         pause = kRepaint) {
      if (label_.empty()) continue;
      const auto seconds = (Clock::now() - began) / std::chrono::seconds(1);
      paint(fmt::format("{}{} {}:{:02}", label_, bar(done, total_), seconds / 60, seconds % 60)
                .substr(0, widest_line()));
    }
    paint("");
  }

  std::string label_;
  uint64_t total_ = 0;
  std::jthread thread_;
};

Progress::Progress()
    : painter_(isatty(STDERR_FILENO) != 0 ? std::make_unique<Painter>(done_) : nullptr) {}

Progress::~Progress() = default;

void Progress::start(std::string label, uint64_t total) {
  set(0);
  if (painter_) painter_->start(std::move(label), total);
}

void print_above_progress(const std::string& lines) {
  const std::lock_guard lock(screen);
  paint("");
  std::fputs(lines.c_str(), stderr);
}

}  // namespace zebra::cli
