#pragma once

#include <string>

#include "writer/jobs/scheduler.h"

namespace zebra {

// Null unless `job` was added to `control`.
ControlledJob::Impl* own_job(const JobControl::Impl& control,
                             const std::weak_ptr<ControlledJob::Impl>& job);

std::string stray_dependency_message(const ControlledJob::Impl& job);

// Throws InvalidArgument if a waiting job could never start.
void check_job_graph(const JobControl::Impl& control);

}  // namespace zebra
