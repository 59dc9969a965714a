#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "zebra/error.h"
#include "zebra/schema.h"  // Before `Bytes`, which gcc would say that TypeId::Bytes shadows.

namespace zebra {

static_assert(std::endian::native == std::endian::little, "files are read in place");

using Bytes = std::span<const uint8_t>;

constexpr size_t kCacheLine = 64;

template <typename T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <typename T>
void store(void* to, const T& value) {
  std::memcpy(to, &value, sizeof value);
}

// A mask of the first `count` bytes of a loaded word, for any count and without a branch.
inline uint64_t first_bytes_mask(size_t count) {
  return ((uint64_t{1} << (8 * count & 63)) - 1) | -static_cast<uint64_t>(count >= 8);
}

// For a loop that fills a buffer from front to back. It doubles the rate at which lines arrive from
// the last-level cache. The address need not be valid.
inline void prefetch_output(const void* next) {
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(next) + 2048), 1);
}

constexpr size_t ceil_div(size_t a, size_t b) { return (a + b - 1) / b; }

// Damage whose message does not say where. Whoever knows the file and the place adds them.
class Malformed : public Corruption {
 public:
  using Corruption::Corruption;
};

// Likewise for something that this build does not know, such as "encoding 12".
class UnknownFeature : public UnsupportedFormat {
 public:
  using UnsupportedFormat::UnsupportedFormat;
};

[[noreturn]] void malformed(std::string_view what);

inline void require(bool sound, std::string_view what) {
  if (!sound) [[unlikely]] {
    malformed(what);
  }
}

// Walks stored bytes, and never past their end: a wrong file can carry right checksums.
class ByteReader {
 public:
  explicit ByteReader(Bytes bytes) : rest_(bytes) {}

  Bytes rest() const { return rest_; }

  Bytes take(size_t size) {
    require(size <= rest_.size(), "a length points past the end of its block");
    const Bytes taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  template <typename T>
  T read() {
    return load<T>(take(sizeof(T)).data());
  }

 private:
  Bytes rest_;
};

}  // namespace zebra
