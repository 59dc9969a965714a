#include "writer/insert/process_mark.h"

#include <fmt/format.h>
#include <pthread.h>

#include "zebra/error.h"

namespace zebra {

ProcessMark::ProcessMark() {
  [[maybe_unused]] static const int watching = pthread_atfork(nullptr, nullptr, [] { ++forks_; });
}

void ProcessMark::refuse(const char* what) {
  throw InvalidState(fmt::format("this {} belongs to the process that forked this one", what));
}

}  // namespace zebra
