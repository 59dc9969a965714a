#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace zebra::cli {

// Such as ".csv", in lower case.
std::string ending_of(const std::string& path);

// An open file of the user's. Every call throws IoError with its name, or Interrupted.
class File {
 public:
  // "-" is standard input.
  static File open_to_read(const std::string& path);
  static File open_to_write(const std::string& path);
  static File standard_output();
  // Makes a file that only its owner can read, and replaces the XXXXXX that end `path`.
  static File create_unique(std::string& path, std::string name);

  File(File&& other) noexcept;
  File& operator=(File&&) = delete;
  ~File();

  const std::string& name() const { return name_; }
  int descriptor() const { return descriptor_; }

  // Fills `out`, from `offset` or else from where the last read ended, unless the file ends first.
  size_t read(std::span<char> out, std::optional<uint64_t> offset = std::nullopt) const;

  void write(std::string_view bytes) const;

  // Some file systems report a failed write only here.
  void close();

 private:
  File(int descriptor, std::string name, std::string_view action);

  int descriptor_;
  std::string name_;
};

}  // namespace zebra::cli
