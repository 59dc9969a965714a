#pragma once

#include <memory>
#include <type_traits>

#include "python/binding/binding.h"
#include "zebra/arrow.h"
#include "zebra/error.h"

// Arrow's PyCapsule interface.

namespace zebra::python {

template <typename Struct>
constexpr const char* kCapsuleName = std::is_same_v<Struct, ArrowSchema>  ? "arrow_schema"
                                     : std::is_same_v<Struct, ArrowArray> ? "arrow_array"
                                                                          : "arrow_array_stream";

// A capsule that owns the struct that `fill(Struct*)` fills.
template <typename Struct, typename Fill>
nb::capsule make_capsule(const Fill& fill) {
  auto filled = std::make_unique<Struct>();
  fill(filled.get());
  return nb::capsule(filled.release(), kCapsuleName<Struct>, [](void* pointer) noexcept {
    const std::unique_ptr<Struct> owned(static_cast<Struct*>(pointer));
    if (owned->release != nullptr) owned->release(owned.get());
  });
}

template <typename Struct>
ArrowHandle<Struct> take_from_capsule(const nb::capsule& capsule) {
  auto* source = static_cast<Struct*>(capsule.data(kCapsuleName<Struct>));
  if (source->release == nullptr) throw InvalidArgument("the Arrow capsule was already consumed");
  return ArrowHandle<Struct>(source);
}

}  // namespace zebra::python
