#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include "python/binding/binding.h"
#include "zebra/error.h"

namespace zebra::python {

// Holds for Python an object that one thread at a time may use. Every use, and the destructor too,
// runs without the GIL, since it may wait for threads that need the GIL to release Arrow data.
template <typename T>
class Exclusive {
 public:
  explicit Exclusive(T object) : object_(std::make_unique<T>(std::move(object))) {}
  ~Exclusive() {
    const ReleasedGil released;
    object_.reset();
  }

  template <typename Function>
  auto use(const Function& function) {
    const ReleasedGil released;
    const Turn turn(in_use_);
    if (object_ == nullptr) throw InvalidState("this object was discarded");
    return function(*object_);
  }

  void discard() {
    const ReleasedGil released;
    const Turn turn(in_use_);
    object_.reset();
  }

 private:
  class Turn {
   public:
    explicit Turn(std::atomic_flag& in_use) : in_use_(in_use) {
      if (in_use.test_and_set()) {
        throw InvalidState("another call is using this object; give each thread its own");
      }
    }
    ~Turn() { in_use_.clear(); }

   private:
    std::atomic_flag& in_use_;
  };

  std::unique_ptr<T> object_;
  std::atomic_flag in_use_;
};

}  // namespace zebra::python
