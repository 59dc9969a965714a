#pragma once

#include <atomic>
#include <memory>

namespace zebra {

// A value that is made when it is first needed. Threads that race each make one and all keep the
// same, as a lock could be held across a fork.
template <typename T>
class Once {
 public:
  Once() = default;
  Once(Once&& other) noexcept : made_(other.made_.exchange(nullptr)) {}
  ~Once() { delete made_.load(); }

  // `make` returns a shared_ptr, so that only callers need the whole type.
  template <typename Make>
  const T& get(Make make) const {
    const Shared* known = made_;
    if (known != nullptr) return **known;
    auto fresh = std::make_unique<const Shared>(make());
    return **(made_.compare_exchange_strong(known, fresh.get()) ? fresh.release() : known);
  }

 private:
  using Shared = std::shared_ptr<const T>;
  mutable std::atomic<const Shared*> made_ = nullptr;
};

}  // namespace zebra
