#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace zebra {

// Streams named bytes of any size into a table. One thread at a time may use it.
class MetaBlockWriter {
 public:
  class Impl;
  explicit MetaBlockWriter(std::unique_ptr<Impl> impl);
  MetaBlockWriter(MetaBlockWriter&&) noexcept;
  MetaBlockWriter& operator=(MetaBlockWriter&&) noexcept;
  // A block that was not closed is not in the table.
  ~MetaBlockWriter();

  void write(std::string_view bytes);

  // Commits the block. Throws MetaBlockAlreadyExists if another took its name first, and
  // TableClosed if it is too late. Closing again settles a close that threw IoError.
  void close();

 private:
  std::unique_ptr<Impl> impl_;
};

// Streams a meta block out, checking every byte first. One thread at a time may use it.
class MetaBlockReader {
 public:
  class Impl;
  explicit MetaBlockReader(std::unique_ptr<Impl> impl);
  MetaBlockReader(MetaBlockReader&&) noexcept;
  MetaBlockReader& operator=(MetaBlockReader&&) noexcept;
  ~MetaBlockReader();

  uint64_t size() const;

  // Fills `out` with the next bytes and returns their number, which is less only at the end.
  size_t read(std::span<char> out);

  // All that has not been read yet.
  std::string read_all();

 private:
  std::unique_ptr<Impl> impl_;
};

}  // namespace zebra
