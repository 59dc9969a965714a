#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

namespace zebra {

// Growable bytes from a shared pool, aligned for any value. New bytes are not initialised.
//
// `kSlack` bytes past the end may always be read and overwritten, so that a loop can work in whole
// SIMD registers. That holds once the buffer has been sized or reserved, even to zero.
class Buffer {
 public:
  static constexpr size_t kSlack = 128;

  Buffer() = default;
  explicit Buffer(size_t size) { resize(size); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer();

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  uint8_t* data() { return data_; }
  const uint8_t* data() const { return data_; }
  std::span<const uint8_t> bytes() const { return {data_, size_}; }

  template <typename T>
  T* as() {
    return reinterpret_cast<T*>(data_);
  }
  template <typename T>
  const T* as() const {
    return reinterpret_cast<const T*>(data_);
  }

  void reserve(size_t size) {
    if (size + kSlack > allocated_) grow(size);
  }

  void resize(size_t size) {
    reserve(size);
    size_ = size;
  }

  // Adds `size` bytes and returns the first of them.
  uint8_t* extend(size_t size) {
    resize(size_ + size);
    return data_ + size_ - size;
  }

  void append(const void* bytes, size_t size) {
    uint8_t* end = extend(size);
    if (size != 0) std::memcpy(end, bytes, size);
  }

  template <typename T>
  void push(const T& value) {
    std::memcpy(extend(sizeof value), &value, sizeof value);
  }

 private:
  void grow(size_t size);

  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(allocated_, other.allocated_);
  }

  uint8_t* data_ = nullptr;
  size_t size_ = 0;
  size_t allocated_ = 0;
};

}  // namespace zebra
