#include "zebra/job_control.h"

#include "writer/jobs/job_graph.h"
#include "zebra/error.h"
#include "zebra/tasks.h"

namespace zebra {

JobControl::JobControl(std::string group_name, size_t parallelism)
    : impl_(std::make_unique<Impl>(std::move(group_name), resolve_threads(parallelism))) {}

JobControl::~JobControl() {
  for (ControlledJob& job : jobs(JobState::Running)) job.kill_job();
  auto lock = lock_jobs();
  impl_->changed.wait(lock, [&] { return impl_->running.empty(); });
  impl_->reap(lock);
  for (const Job& job : impl_->jobs) job->control = nullptr;
}

std::string JobControl::add_job(const ControlledJob& job) {
  const auto lock = lock_jobs();
  return impl_->add(job.impl_);
}

void JobControl::add_jobs(const std::vector<ControlledJob>& jobs) {
  const auto lock = lock_jobs();
  for (const ControlledJob& job : jobs) impl_->add(job.impl_);
}

std::vector<ControlledJob> JobControl::jobs(JobState state) const {
  const auto lock = lock_jobs();
  std::vector<ControlledJob> found;
  for (const Job& job : impl_->jobs) {
    if (job->state == state ||
        (state == JobState::Failed && job->state == JobState::DependentFailed)) {
      found.push_back(ControlledJob(job));
    }
  }
  return found;
}

bool JobControl::all_finished() const {
  const auto lock = lock_jobs();
  return impl_->incomplete == 0;
}

JobControl::State JobControl::state() const {
  const auto lock = lock_jobs();
  return impl_->state;
}

void JobControl::run() { run(false); }

void JobControl::run_until_finished() { run(true); }

void JobControl::run(bool until_finished) {
  auto lock = lock_jobs();
  if (impl_->in_run) throw InvalidState("this JobControl is running already");
  check_job_graph(*impl_);
  if (impl_->state == State::Ready) impl_->state = State::Running;
  impl_->in_run = true;
  impl_->run(lock, until_finished);
  impl_->in_run = false;
  impl_->state = impl_->state >= State::Stopping ? State::Stopped : State::Ready;
}

void JobControl::suspend() {
  const auto lock = lock_jobs();
  if (impl_->state == State::Running) impl_->state = State::Suspended;
}

void JobControl::resume() {
  const auto lock = lock_jobs();
  if (impl_->state == State::Suspended) impl_->state = State::Running;
  impl_->changed.notify_all();
}

void JobControl::stop() {
  const auto lock = lock_jobs();
  if (impl_->state != State::Stopped) impl_->state = State::Stopping;
  impl_->changed.notify_all();
}

}  // namespace zebra
