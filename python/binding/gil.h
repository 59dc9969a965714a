#pragma once

#include <nanobind/nanobind.h>
#include <unistd.h>

// In the place of nanobind's guards. Once Python is exiting, it ends each other thread that asks
// for the GIL by unwinding its stack, and a destructor on the way would abort the process. These
// leave such a thread asleep instead, as Python itself does from 3.14 on.

namespace zebra::python {

template <typename Take>
auto take_gil(const Take& take) noexcept {
  try {
    return take();
  } catch (...) {
    while (true) pause();
  }
}

class ReleasedGil {
 public:
  ReleasedGil() : state_(PyEval_SaveThread()) {}
  ~ReleasedGil() {
    take_gil([this] { PyEval_RestoreThread(state_); });
  }
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;

 private:
  PyThreadState* state_;
};

class HeldGil {
 public:
  HeldGil() : state_(take_gil(PyGILState_Ensure)) {}
  ~HeldGil() { PyGILState_Release(state_); }
  HeldGil(const HeldGil&) = delete;
  HeldGil& operator=(const HeldGil&) = delete;

 private:
  PyGILState_STATE state_;
};

}  // namespace zebra::python
