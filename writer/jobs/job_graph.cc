#include "writer/jobs/job_graph.h"

#include <fmt/format.h>

#include <unordered_map>

#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {

ControlledJob::Impl* own_job(const JobControl::Impl& control,
                             const std::weak_ptr<ControlledJob::Impl>& job) {
  const Job found = job.lock();
  return found && found->control == &control ? found.get() : nullptr;
}

std::string stray_dependency_message(const ControlledJob::Impl& job) {
  return fmt::format("the job {} depends on one that was never added",
                     quoted_for_message(job.name));
}

// Depth first, with a stack of its own, as a chain of jobs may be long.
void check_job_graph(const JobControl::Impl& control) {
  struct Visit {
    const ControlledJob::Impl* job;
    size_t next_dependency = 0;
  };
  std::unordered_map<const ControlledJob::Impl*, bool> on_path;
  std::vector<Visit> path;
  const auto enter = [&](const ControlledJob::Impl* job) {
    if (job->state != JobState::Waiting) return;
    const auto [seen, is_new] = on_path.try_emplace(job, true);
    if (is_new) return path.push_back({job});
    if (!seen->second) return;
    throw InvalidArgument(fmt::format("the job {} depends on itself, through {}",
                                      quoted_for_message(job->name),
                                      quoted_for_message(path.back().job->name)));
  };
  for (const Job& start : control.jobs) {
    for (enter(start.get()); !path.empty();) {
      Visit& visit = path.back();
      if (visit.next_dependency == visit.job->dependencies.size()) {
        on_path[visit.job] = false;
        path.pop_back();
      } else if (auto* needed =
                     own_job(control, visit.job->dependencies[visit.next_dependency++])) {
        enter(needed);
      } else {
        throw InvalidArgument(stray_dependency_message(*visit.job));
      }
    }
  }
}

}  // namespace zebra
