#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace zebra {

enum class JobState : uint8_t { Waiting, Ready, Running, Success, Failed, DependentFailed };

struct JobAttempt {
  size_t number = 0;     // From 0.
  std::stop_token stop;  // Requested when the job is killed, or another attempt has succeeded.
};

struct JobOptions {
  // How many attempts may fail before the job does.
  size_t max_attempts = 1;

  // If an attempt runs longer than this while a slot is idle, a second one starts beside it, and
  // the first to succeed counts. Inserters that share a name make that safe.
  std::optional<std::chrono::milliseconds> straggler_after;
};

// Work for a JobControl. Copies are the same job, and any thread may use them.
class ControlledJob {
 public:
  // An attempt succeeds by returning and fails by throwing. Each runs on a thread of its own.
  using Work = std::function<void(const JobAttempt&)>;

  ControlledJob(std::string name, Work work, const JobOptions& options = {});

  const std::string& name() const;
  std::string id() const;  // Empty until it is added to a JobControl.
  JobState state() const;
  bool is_completed() const;

  // Why it failed, and what its last attempt threw, if that is why.
  std::string message() const;
  std::exception_ptr error() const;

  // Makes this job wait for the success of `other`. Returns false unless this job is Waiting.
  bool add_depending_job(const ControlledJob& other);

  // Asks running attempts to stop, and allows no more. Unless one still succeeds, the job fails.
  void kill_job();

  // Kills the job and makes it Failed at once. A completed job stays as it is.
  void fail_job(const std::string& message);

  bool operator==(const ControlledJob&) const = default;

  struct Impl;

 private:
  friend class JobControl;
  explicit ControlledJob(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<Impl> impl_;
};

// Runs jobs in the order of their dependencies. Safe to share between threads.
class JobControl {
 public:
  enum class State : uint8_t { Ready, Running, Suspended, Stopping, Stopped };

  // At most `parallelism` attempts run at once; 0 means one for each core.
  explicit JobControl(std::string group_name, size_t parallelism = 0);
  // Kills the jobs that still run, and waits for their attempts. `run` must have returned.
  ~JobControl();
  JobControl(const JobControl&) = delete;
  JobControl& operator=(const JobControl&) = delete;

  // Returns the job's ID: the group's name and a number from 0. Jobs may be added while it runs.
  std::string add_job(const ControlledJob& job);
  void add_jobs(const std::vector<ControlledJob>& jobs);

  // The jobs in one state, in the order in which they were added. Failed includes DependentFailed.
  std::vector<ControlledJob> jobs(JobState state) const;
  bool all_finished() const;
  State state() const;

  // Starts jobs as they become ready, until `stop`. Throws InvalidArgument at once for a cycle, or
  // a dependency that was never added. A job that gets such a fault later fails instead.
  void run();

  // The same, but it also returns when every job is completed and every attempt has ended.
  void run_until_finished();

  // While it is suspended no attempt starts.
  void suspend();
  void resume();

  // Makes `run` return, even if that has not begun yet. It kills nothing.
  void stop();

  struct Impl;

 private:
  void run(bool until_finished);

  std::unique_ptr<Impl> impl_;
};

}  // namespace zebra
