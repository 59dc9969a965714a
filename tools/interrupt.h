#pragma once

namespace zebra::cli {

// Unwinds the stack, so that destructors delete what is half made.
struct Interrupted {
  int signal;
};

// From here on, Ctrl-C, SIGTERM and SIGHUP make `check_interrupt` throw, where they would have
// ended the process. A second one still does.
void defer_interrupts();

void check_interrupt();

}  // namespace zebra::cli
