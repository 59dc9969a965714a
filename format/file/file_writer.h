#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "format/file/file_format.h"
#include "zebra/buffer.h"
#include "zebra/storage.h"

namespace zebra {

// Blocks with a gap after each for its checksum, which depends on where they are written.
class Blocks {
 public:
  // What is appended here goes into the next block.
  Buffer& bytes() { return bytes_; }

  // Returns the size of the block.
  size_t end_block();

  void fill_checksums(const RandomId& file, uint64_t offset);

 private:
  Buffer bytes_;
  std::vector<size_t> ends_;  // With the checksums.
};

struct EncodedChunk {
  ChunkEntry entry;  // All but the offset.
  Blocks blocks;
};

// Lays out one data file.
class FileWriter {
 public:
  FileWriter(std::unique_ptr<WritableFile> file, const RandomId& id, size_t num_columns);

  void write_stripe(size_t rows, std::span<EncodedChunk> chunks);

  // Closes the file and returns its size.
  uint64_t finish();

 private:
  void write(Blocks& blocks);
  void flush();

  std::unique_ptr<WritableFile> file_;
  RandomId id_;
  size_t num_columns_;
  uint64_t size_ = 0;
  Buffer unwritten_;
  std::vector<uint32_t> stripe_rows_;
  std::deque<ChunkEntry> entries_;  // Stripe by stripe.
};

}  // namespace zebra
