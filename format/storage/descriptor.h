#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace zebra {

// Throws IoError, "cannot <action> <path>: <what errno says>".
[[noreturn]] void throw_errno(std::string_view action, const std::string& path);

// Owns what open(2) returned, which may be a failure.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  bool is_open() const { return number_ >= 0; }
  int get() const { return number_; }

  // Returns false, with errno set, if the file system reports a late failure.
  bool close();

 private:
  int number_;
};

}  // namespace zebra
