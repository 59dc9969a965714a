#include "zebra/tasks.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

namespace zebra {
namespace {

size_t usable_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
    return std::max(1U, std::thread::hardware_concurrency());
  }
  return static_cast<size_t>(CPU_COUNT(&allowed));
}

// The process's worker threads, started as they are needed. With the thread that waits for their
// results, one runs for each core; while that thread sleeps, one more may.
class Workers {
 public:
  static Workers& instance() {
    // Never destroyed, as its threads never end. A forked child has none of them, and starts anew.
    static Workers* workers = [] {
      pthread_atfork(nullptr, nullptr, [] { workers = new Workers; });
      return new Workers;
    }();
    return *workers;
  }

  // Runs `job` when a worker is free. `wanted` raises the number of workers to at least that.
  void post(std::function<void()> job, size_t wanted) {
    {
      const std::lock_guard lock(mutex_);
      jobs_.push_back(std::move(job));
      wanted_ = std::max(wanted_, wanted);
      if (!find_worker()) return;
    }
    posted_.notify_one();
  }

  void lend_core(const std::function<void()>& wait) {
    std::unique_lock lock(mutex_);
    ++lent_;
    if (find_worker()) posted_.notify_one();
    lock.unlock();
    wait();
    lock.lock();
    --lent_;
  }

 private:
  bool may_run() const { return !jobs_.empty() && started_ - idle_ < wanted_ + lent_; }

  // Returns whether there is one to wake.
  bool find_worker() {
    if (jobs_.size() > idle_ && started_ < wanted_ + std::min<size_t>(lent_, 1)) start_thread();
    return may_run();
  }

  void start_thread() {
    // Signals are for the program's own threads.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_t thread{};
    // If no thread can be had, those who wait run the jobs themselves.
    if (pthread_create(&thread, nullptr, &Workers::run, this) == 0) {
      pthread_detach(thread);
      ++started_;
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
  }

  static void* run(void* workers) {
    while (true) static_cast<Workers*>(workers)->next_job()();
  }

  std::function<void()> next_job() {
    std::unique_lock lock(mutex_);
    ++idle_;
    posted_.wait(lock, [&] { return may_run(); });
    --idle_;
    std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> jobs_;
  size_t wanted_ = 0;
  size_t lent_ = 0;
  size_t started_ = 0;
  size_t idle_ = 0;
};

}  // namespace

size_t resolve_threads(size_t threads) { return threads != 0 ? threads : usable_cores(); }

struct JobQueue::State {
  explicit State(size_t thread_count) : threads(thread_count) {}

  // Runs one job with `lock` released.
  bool run_oldest(std::unique_lock<std::mutex>& lock) {
    if (jobs.empty()) return false;
    std::function<void()> job = std::move(jobs.front());
    jobs.pop_front();
    ++running;
    lock.unlock();
    job();
    job = nullptr;
    lock.lock();
    if (--running == 0) all_ended.notify_all();
    return true;
  }

  // Gives the worker back after each job, so that queues take turns.
  static void borrow_worker(const std::shared_ptr<State>& state) {
    const auto turn = [state] {
      std::unique_lock lock(state->mutex);
      state->run_oldest(lock);
      if (state->jobs.empty()) {
        --state->borrowed;
      } else {
        lock.unlock();
        borrow_worker(state);
      }
    };
    Workers::instance().post(turn, state->threads - 1);
  }

  const size_t threads;
  const Workers* const home = &Workers::instance();
  std::mutex mutex;
  std::condition_variable all_ended;
  std::deque<std::function<void()>> jobs;
  size_t running = 0;
  size_t borrowed = 0;
};

JobQueue::JobQueue(size_t threads) : state_(std::make_shared<State>(resolve_threads(threads))) {}

JobQueue::~JobQueue() {
  if (forked()) {
    // Its jobs ran on threads that this process does not have, and may hold its lock for good.
    static_cast<void>(std::make_unique<std::shared_ptr<State>>(state_).release());
    return;
  }
  std::deque<std::function<void()>> forgotten;
  std::unique_lock lock(state_->mutex);
  forgotten.swap(state_->jobs);
  state_->all_ended.wait(lock, [&] { return state_->running == 0; });
}

size_t JobQueue::threads() const { return state_->threads; }

bool JobQueue::forked() const { return state_->home != &Workers::instance(); }

void JobQueue::push(std::function<void()> job, bool will_help) {
  std::unique_lock lock(state_->mutex);
  state_->jobs.push_back(std::move(job));
  if (will_help || state_->borrowed + 1 >= state_->threads) return;
  ++state_->borrowed;
  lock.unlock();
  State::borrow_worker(state_);
}

bool JobQueue::help() {
  std::unique_lock lock(state_->mutex);
  return state_->run_oldest(lock);
}

void JobQueue::lend_core(const std::function<void()>& wait) { Workers::instance().lend_core(wait); }

void parallel_for(size_t count, size_t threads, const std::function<void(size_t)>& body) {
  std::atomic<size_t> next = 0;
  const auto drain = [&] {
    for (size_t i = next++; i < count; i = next++) body(i);
  };
  if (count <= 1 || threads == 1) return drain();
  OrderedTasks<void> helpers(threads);
  while (helpers.size() + 1 < std::min(count, helpers.threads())) helpers.push(drain);
  drain();
  while (!helpers.empty()) helpers.pop();
}

}  // namespace zebra
