#pragma once

#include <cstdint>
#include <functional>

namespace zebra {

// Is told, now and then and on the caller's thread, how many rows of a long job are done. It may
// throw to stop the job.
using OnProgress = std::function<void(uint64_t done, uint64_t total)>;

}  // namespace zebra
