#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "format/base/bytes.h"
#include "format/file/file_format.h"
#include "format/file/part_source.h"
#include "zebra/buffer.h"

namespace zebra {

// Finds and checks the blocks of one data file. Safe to share between threads.
//
// The constructor throws Corruption, naming the file. The other calls throw Malformed: their caller
// knows better what it was reading.
class FileReader {
 public:
  FileReader(const FileSource& source, size_t num_columns, uint64_t num_rows);

  const std::string& path() const { return path_; }
  const ReadableFile& file() const { return *file_; }
  const std::vector<uint32_t>& stripe_rows() const { return stripe_rows_; }

  size_t memory() const { return tail_.size() + stripe_rows_.size() * sizeof(uint32_t); }

  // An entry for each stripe. Each lies within the file, and if `per_row` has its stripe's length.
  std::vector<ChunkEntry> read_directory(size_t column, bool per_row) const;

  Buffer read_block(uint64_t offset, size_t size) const;

  // Checks nothing but that the bytes exist.
  void read(uint64_t offset, std::span<uint8_t> out) const;

  // `block` is followed by its checksum.
  void check(Bytes block, uint64_t offset) const;

  // Runs `function`, and adds the file and `place()` to what it finds wrong.
  template <typename Place, typename Function>
  decltype(auto) reading(const Place& place, Function&& function) const {
    try {
      return function();
    } catch (const Malformed& cause) {
      throw damage(place(), cause);
    } catch (const UnknownFeature& cause) {
      throw refusal(place(), cause);
    }
  }

 private:
  Corruption damage(std::string_view place, const Malformed& cause) const;
  UnsupportedFormat refusal(std::string_view place, const UnknownFeature& cause) const;
  void read_ends(uint64_t size, size_t num_columns, uint64_t num_rows);
  void check_header() const;

  std::string path_;
  RandomId id_;
  std::unique_ptr<ReadableFile> file_;
  uint64_t tail_offset_ = 0;
  Buffer tail_;  // One read brings the trailer and, as a rule, all the directories.
  uint64_t directories_offset_ = 0;
  std::vector<uint32_t> stripe_rows_;
};

}  // namespace zebra
