#include "writer/jobs/job.h"

#include <pthread.h>

#include "writer/jobs/scheduler.h"
#include "zebra/error.h"

namespace zebra {
namespace {

std::mutex jobs_mutex;

}  // namespace

std::unique_lock<std::mutex> lock_jobs() {
  [[maybe_unused]] static const int fork_safe = [] {
    const auto unlock = [] { jobs_mutex.unlock(); };
    return pthread_atfork([] { jobs_mutex.lock(); }, unlock, unlock);
  }();
  return std::unique_lock(jobs_mutex);
}

void ControlledJob::Impl::complete(JobState outcome, std::string why) {
  state = outcome;
  message = std::move(why);
  if (control != nullptr) control->on_completed(*this);
}

ControlledJob::ControlledJob(std::string name, Work work, const JobOptions& options)
    : impl_(std::make_shared<Impl>(std::move(name), std::move(work), options)) {
  if (!impl_->work) throw InvalidArgument("a job needs work to do");
  if (options.max_attempts == 0) throw InvalidArgument("a job needs at least one attempt");
}

const std::string& ControlledJob::name() const { return impl_->name; }

std::string ControlledJob::id() const {
  const auto lock = lock_jobs();
  return impl_->id;
}

JobState ControlledJob::state() const {
  const auto lock = lock_jobs();
  return impl_->state;
}

bool ControlledJob::is_completed() const {
  const auto lock = lock_jobs();
  return impl_->is_completed();
}

std::string ControlledJob::message() const {
  const auto lock = lock_jobs();
  return impl_->message;
}

std::exception_ptr ControlledJob::error() const {
  const auto lock = lock_jobs();
  return impl_->error;
}

bool ControlledJob::add_depending_job(const ControlledJob& other) {
  const auto lock = lock_jobs();
  if (impl_->state != JobState::Waiting) return false;
  impl_->dependencies.push_back(other.impl_);
  return true;
}

void ControlledJob::kill_job() {
  {
    const auto lock = lock_jobs();
    impl_->killed = true;
    if (impl_->state < JobState::Running) impl_->complete(JobState::Failed, "killed");
  }
  impl_->stop.request_stop();
}

void ControlledJob::fail_job(const std::string& message) {
  {
    const auto lock = lock_jobs();
    if (!impl_->is_completed()) impl_->complete(JobState::Failed, message);
  }
  impl_->stop.request_stop();
}

}  // namespace zebra
