#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <utility>

namespace zebra {

// `threads`, or the number of cores that this process may use if it is 0.
size_t resolve_threads(size_t threads);

// Runs jobs on the library's shared threads, first in first out, at most `threads` at once. The
// thread that waits counts as one of them: it runs jobs too. One thread at a time may use a queue.
class JobQueue {
 public:
  explicit JobQueue(size_t threads);
  // Forgets the jobs that have not started, and waits for the others.
  ~JobQueue();
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;

  size_t threads() const;

  // Whether the queue was made before a fork that led to this process. It can then only be
  // destroyed.
  bool forked() const;

  // `job` must not throw. If the caller is about to `help` with it, no other thread is woken.
  void push(std::function<void()> job, bool will_help = false);

  // Runs the oldest job that has not started. Returns false if there is none.
  bool help();

  // Calls `wait`, which blocks. Meanwhile another of the shared threads may use this one's core.
  static void lend_core(const std::function<void()>& wait);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

// Computes results in parallel and hands them back in the order in which they were asked for.
// The caller bounds memory by popping whenever `size()` reaches the window that it can afford.
template <typename Result>
class OrderedTasks {
 public:
  explicit OrderedTasks(size_t threads) : queue_(threads) {}

  size_t threads() const { return queue_.threads(); }
  size_t size() const { return results_.size(); }
  bool empty() const { return results_.empty(); }
  bool forked() const { return queue_.forked(); }

  // With `will_pop`, the caller says that it will ask for a result before doing other work. If no
  // other task is pending, it then runs this one itself.
  template <typename Function>
  void push(Function function, bool will_pop = false) {
    // The future keeps its task alive, so the task moves its captures out to free them early.
    auto task = std::make_shared<std::packaged_task<Result()>>(
        [held = std::move(function)]() mutable { return Function(std::move(held))(); });
    results_.push_back(task->get_future());
    queue_.push([task] { (*task)(); }, will_pop && results_.size() == 1);
  }

  // Whether `pop` would return at once. Requires `!empty()`.
  bool ready() const {
    return results_.front().wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  // The oldest result, or what its task threw. Requires `!empty()`.
  Result pop() {
    while (!ready() && queue_.help()) {
    }
    if (!ready()) JobQueue::lend_core([&] { results_.front().wait(); });
    std::future<Result> oldest = std::move(results_.front());
    results_.pop_front();
    return oldest.get();
  }

 private:
  std::deque<std::future<Result>> results_;
  JobQueue queue_;
};

// Calls `body(i)` for each i below `count` on up to `threads` threads. Rethrows one failure.
void parallel_for(size_t count, size_t threads, const std::function<void(size_t)>& body);

}  // namespace zebra
