#pragma once

#include <chrono>
#include <exception>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "zebra/job_control.h"

namespace zebra {

// Guards every job and every JobControl. Jobs refer to each other before they have a JobControl,
// and change state too seldom for one lock to matter. No user code runs under it.
std::unique_lock<std::mutex> lock_jobs();

using Job = std::shared_ptr<ControlledJob::Impl>;

struct ControlledJob::Impl : std::enable_shared_from_this<Impl> {
  Impl(std::string job_name, Work job_work, const JobOptions& job_options)
      : name(std::move(job_name)), work(std::move(job_work)), options(job_options) {}

  bool is_completed() const { return state > JobState::Running; }

  // Makes the state final, and tells the JobControl.
  void complete(JobState outcome, std::string why = "");

  const std::string name;
  const Work work;
  const JobOptions options;

  std::string id;
  JobControl::Impl* control = nullptr;
  JobState state = JobState::Waiting;
  std::string message;
  std::exception_ptr error;

  std::vector<std::weak_ptr<Impl>> dependencies;  // Weak, so that a cycle of them does not leak.
  size_t dependencies_met = 0;
  std::vector<Impl*> waiters;  // Jobs of its JobControl whose first unmet dependency this is.

  std::stop_source stop;
  bool killed = false;
  bool has_rival_attempt = false;
  size_t attempts_started = 0;
  size_t attempts_running = 0;
  size_t attempts_failed = 0;
};

}  // namespace zebra
