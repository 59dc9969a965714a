#include "tools/interrupt.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace zebra::cli {
namespace {

std::atomic<int> received = 0;

}  // namespace

void defer_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // As under nohup.
    action.sa_handler = [](int number) { received = number; };
    action.sa_flags = static_cast<int>(SA_RESETHAND);  // No SA_RESTART: a read that waits must end.
    sigaction(signal, &action, nullptr);
  }
}

void check_interrupt() {
  if (received != 0) throw Interrupted{received};
}

}  // namespace zebra::cli
