#include "writer/jobs/scheduler.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "writer/jobs/job_graph.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {

std::string JobControl::Impl::add(const Job& job) {
  if (!job->id.empty()) {
    throw InvalidArgument(
        fmt::format("the job {} was added before", quoted_for_message(job->name)));
  }
  job->id = group_name + std::to_string(jobs.size());
  job->control = this;
  jobs.push_back(job);
  ++incomplete;
  to_check.push_back(job);
  if (job->is_completed()) on_completed(*job);
  changed.notify_all();
  return job->id;
}

void JobControl::Impl::on_completed(ControlledJob::Impl& job) {
  --incomplete;
  for (ControlledJob::Impl* waiter : std::exchange(job.waiters, {})) {
    to_check.push_back(waiter->shared_from_this());
  }
  changed.notify_all();
}

void JobControl::Impl::run(std::unique_lock<std::mutex>& lock, bool until_finished) {
  while (state == State::Running || state == State::Suspended) {
    if (!ended.empty()) {
      reap(lock);
      continue;
    }
    std::optional<Clock::time_point> due;
    if (state == State::Running) {
      for (; !to_check.empty(); to_check.pop_front()) check_dependencies(to_check.front());
      due = start_attempts();
      if (!to_check.empty()) continue;
      if (running.empty() && incomplete != 0) fail_stuck_jobs();
    }
    if (until_finished && incomplete == 0 && running.empty()) return;
    if (due) {
      changed.wait_until(lock, *due);
    } else {
      changed.wait(lock);
    }
  }
}

void JobControl::Impl::reap(std::unique_lock<std::mutex>& lock) {
  Attempts attempts = std::exchange(ended, {});
  lock.unlock();
  for (Attempt& attempt : attempts) attempt.thread.join();
  lock.lock();
}

void JobControl::Impl::check_dependencies(const Job& job) {
  if (job->state != JobState::Waiting) return;
  for (; job->dependencies_met < job->dependencies.size(); ++job->dependencies_met) {
    ControlledJob::Impl* needed = own_job(*this, job->dependencies[job->dependencies_met]);
    if (needed == nullptr) return job->complete(JobState::Failed, stray_dependency_message(*job));
    if (!needed->is_completed()) return needed->waiters.push_back(job.get());
    if (needed->state != JobState::Success) {
      return job->complete(
          JobState::DependentFailed,
          fmt::format("it depends on {}, which failed", quoted_for_message(needed->name)));
    }
  }
  job->state = JobState::Ready;
  ready.push_back(job);
}

void JobControl::Impl::fail_stuck_jobs() {
  for (const Job& job : jobs) {
    if (!job->is_completed()) job->complete(JobState::Failed, "it waits on a cycle of jobs");
  }
}

std::optional<JobControl::Impl::Clock::time_point> JobControl::Impl::start_attempts() {
  while (!ready.empty() && running.size() < parallelism) {
    const Job job = ready.front();
    ready.pop_front();
    if (job->state == JobState::Ready) start_attempt(job);
  }
  std::optional<Clock::time_point> next;
  for (const Attempt& attempt : running) {
    ControlledJob::Impl& job = *attempt.job;
    if (running.size() == parallelism) return std::nullopt;
    if (!job.options.straggler_after || job.has_rival_attempt) continue;
    if (job.killed || job.is_completed()) continue;
    // The longest delay that the clock can count, so that "never" does not overflow into "now".
    constexpr std::chrono::milliseconds kLongest = std::chrono::years(100);
    const auto due = attempt.start + std::min(*job.options.straggler_after, kLongest);
    if (due > Clock::now()) {
      next = std::min(due, next.value_or(due));
    } else {
      job.has_rival_attempt = true;
      start_attempt(attempt.job);
    }
  }
  return next;
}

void JobControl::Impl::start_attempt(const Job& job) {
  job->state = JobState::Running;
  ++job->attempts_running;
  const auto attempt = running.insert(running.end(), {job, Clock::now()});
  try {
    attempt->thread = std::thread(&Impl::run_attempt, this, attempt, job->attempts_started++);
  } catch (const std::system_error& error) {
    running.erase(attempt);
    end_attempt(job, std::current_exception(), error.what());
  }
}

void JobControl::Impl::run_attempt(Attempts::iterator attempt, size_t number) {
  const Job job = attempt->job;
  std::exception_ptr error;
  std::string message = "it threw something that is not a std::exception";
  try {
    job->work({number, job->stop.get_token()});
  } catch (const std::exception& thrown) {
    error = std::current_exception();
    message = thrown.what();
  } catch (...) {
    error = std::current_exception();
  }

  auto lock = lock_jobs();
  end_attempt(job, error, message);
  ended.splice(ended.end(), running, attempt);
  changed.notify_all();
  const bool completed = job->is_completed();
  lock.unlock();
  if (completed) job->stop.request_stop();
}

void JobControl::Impl::end_attempt(const Job& job, const std::exception_ptr& error,
                                   const std::string& message) {
  --job->attempts_running;
  if (job->is_completed()) return;
  if (!error) return job->complete(JobState::Success);
  ++job->attempts_failed;
  if (job->attempts_running != 0) return;
  if (job->killed || job->attempts_failed >= job->options.max_attempts) {
    job->error = error;
    return job->complete(JobState::Failed, job->killed ? "killed: " + message : message);
  }
  job->has_rival_attempt = false;
  job->state = JobState::Ready;
  ready.push_front(job);
}

}  // namespace zebra
