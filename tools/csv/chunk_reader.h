#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>

#include "tools/csv/dialect.h"
#include "tools/io/source.h"

namespace zebra::cli {

// Cuts CSV text into chunks of whole rows, which can then be parsed in parallel.
class ChunkReader {
 public:
  // The rows start after `skip` bytes.
  ChunkReader(std::unique_ptr<Source> source, uint64_t skip, Dialect dialect, size_t chunk_size);

  // Puts in `chunk` about `chunk_size` bytes that end in a line end, or none at the end. Any thread
  // may call it, and waits until each lower `number`, from 0, has been read. Throws RowFault for a
  // row that is too long.
  void read(size_t number, Buffer& chunk);

  bool at_end() const { return ended_; }

 private:
  void read_next(Buffer& chunk);

  std::unique_ptr<Source> source_;
  Dialect dialect_;
  size_t chunk_size_;
  Buffer rest_;  // The start of a row.
  std::atomic<bool> ended_ = false;
  std::mutex mutex_;
  std::condition_variable turn_ended_;
  size_t turn_ = 0;
};

}  // namespace zebra::cli
