#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <list>
#include <optional>
#include <thread>
#include <vector>

#include "writer/jobs/job.h"

namespace zebra {

// All of it needs `lock_jobs`. The work for each event is constant, however many jobs there are.
struct JobControl::Impl {
  using Clock = std::chrono::steady_clock;

  struct Attempt {
    Job job;
    Clock::time_point start;
    std::thread thread;
  };
  using Attempts = std::list<Attempt>;

  Impl(std::string name, size_t slots) : group_name(std::move(name)), parallelism(slots) {}

  std::string add(const Job& job);
  void on_completed(ControlledJob::Impl& job);
  void run(std::unique_lock<std::mutex>& lock, bool until_finished);

  // Joins the threads of attempts that have ended.
  void reap(std::unique_lock<std::mutex>& lock);

  const std::string group_name;
  const size_t parallelism;
  State state = State::Ready;
  bool in_run = false;
  std::condition_variable changed;

  std::vector<Job> jobs;
  size_t incomplete = 0;
  std::deque<Job> to_check;  // Waiting jobs whose dependencies may have changed.
  std::deque<Job> ready;
  Attempts running;
  Attempts ended;

 private:
  void check_dependencies(const Job& job);
  void fail_stuck_jobs();
  void start_attempt(const Job& job);
  void run_attempt(Attempts::iterator attempt, size_t number);
  void end_attempt(const Job& job, const std::exception_ptr& error, const std::string& message);

  // Returns when the next rival attempt is due.
  std::optional<Clock::time_point> start_attempts();
};

}  // namespace zebra
