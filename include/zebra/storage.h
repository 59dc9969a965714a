#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace zebra {

// Safe to share between threads.
class ReadableFile {
 public:
  virtual ~ReadableFile() = default;

  virtual uint64_t size() const = 0;

  // Fills `out` from `offset` and returns the bytes read, which are fewer only at the file's end.
  virtual size_t read(uint64_t offset, std::span<uint8_t> out) const = 0;
};

class WritableFile {
 public:
  virtual ~WritableFile() = default;

  virtual void append(std::span<const uint8_t> bytes) = 0;

  // Ends the file. On return its bytes and its name are durable.
  virtual void close() = 0;
};

}  // namespace zebra
