#pragma once

#include <chrono>

#include "python/binding/binding.h"
#include "zebra/arrow.h"

namespace zebra::python {

// The Arrow stream that a Python object gave. Make it with the GIL and use it without: producers
// take the GIL themselves, also on Zebra's threads when those release a batch.
class ArrowInput {
 public:
  explicit ArrowInput(const nb::capsule& capsule);

  ArrowHandle<ArrowSchema> schema();

  // Gives each batch to `take(ArrowArray*)`. Throws what a signal handler raises, such as
  // KeyboardInterrupt, at the latest before it returns.
  template <typename Function>
  void for_each(const Function& take) {
    while (true) {
      ArrowHandle<ArrowArray> batch = next();
      if (batch->release == nullptr) return;
      take(batch.get());
    }
  }

 private:
  ArrowHandle<ArrowArray> next();
  void check(int code);

  ArrowHandle<ArrowArrayStream> stream_;
  std::chrono::steady_clock::time_point signals_checked_ = std::chrono::steady_clock::now();
};

}  // namespace zebra::python
