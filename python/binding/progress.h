#pragma once

#include "python/binding/binding.h"
#include "zebra/progress.h"

namespace zebra::python {

// Lets Ctrl-C stop a long call, and calls `callback` unless it is None. Borrows `callback`.
inline OnProgress follow(nb::handle callback) {
  return [callback](uint64_t done, uint64_t total) {
    const HeldGil held;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (!callback.is_none()) callback(done, total);
  };
}

}  // namespace zebra::python
