#pragma once

#include <memory>
#include <optional>

#include "tools/csv/dialect.h"
#include "tools/io/source.h"
#include "zebra/buffer.h"

namespace zebra::cli {

inline std::string_view text_of(const Buffer& buffer) { return {buffer.as<char>(), buffer.size()}; }

// Appends `size` bytes to `buffer`. Returns false if the source ended first.
bool read_more(Source& source, Buffer& buffer, size_t size);

// Cuts CSV text into chunks of whole rows, which can then be parsed in parallel.
class ChunkReader {
 public:
  // The rows start after `skip` bytes.
  ChunkReader(std::unique_ptr<Source> source, uint64_t skip, Dialect dialect, size_t chunk_size);

  // About `chunk_size` bytes that end in a line end, or nothing at the end. Throws RowFault for a
  // row that is too long.
  std::optional<Buffer> next();

  bool at_end() const { return ended_; }

 private:
  std::unique_ptr<Source> source_;
  Dialect dialect_;
  size_t chunk_size_;
  Buffer rest_;  // The start of a row.
  bool ended_ = false;
};

}  // namespace zebra::cli
