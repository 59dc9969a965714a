#pragma once

#include <cstddef>
#include <vector>

#include "format/file/chunk_head.h"

namespace zebra {

// Fetches, checks and decompresses pages [first, end) of a chunk, each at most once and only if
// it is asked for. Throws Malformed.
class PageReader {
 public:
  PageReader(const FileReader& file, const ChunkHead& head, size_t first, size_t end);

  // Reads the pages that `open` will be asked for, which ascend, in as few reads as is sensible.
  void fetch(const std::vector<size_t>& pages);

  // The bytes have the slack of a Buffer, and last until the reader ends or forgets them.
  ByteReader open(size_t page);

  // Frees the bytes. A page that is opened later is read again.
  void forget();

  size_t pages_read() const { return pages_read_; }

 private:
  enum class State : uint8_t { Absent, Fetched, Checked };

  struct Page {
    State state = State::Absent;
    Buffer decompressed;
  };

  void read(size_t first, size_t end);
  uint8_t* place_of(size_t page);

  const FileReader& file_;
  const ChunkHead& head_;
  size_t first_;
  std::vector<Page> pages_;
  size_t pages_read_ = 0;
  Buffer bytes_;
};

}  // namespace zebra
