#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "meta/folder/table_folder.h"
#include "zebra/buffer.h"
#include "zebra/meta_block.h"
#include "zebra/status.h"

// The file of a meta block: "ZBRB" and a u32 format version, then the content in chunks of 256 KiB
// (the last is shorter), each followed by its u64 checksum.

namespace zebra {

class MetaBlockEncoder {
 public:
  MetaBlockEncoder(const TableFolder& folder, const RandomId& attempt);

  void write(std::string_view bytes);

  // Closes the file, and returns the size of the content.
  uint64_t finish();

 private:
  void write_chunk();

  RandomId id_;
  std::unique_ptr<WritableFile> file_;
  Buffer chunk_;
  uint64_t written_ = 0;  // Content before `chunk_`.
};

uint64_t meta_block_file_size(const Record& block);

MetaBlockReader open_meta_block(const TableFolder& folder, const Record& block);

std::vector<MetaBlockInfo> describe_meta_blocks(const std::vector<Record>& blocks);

}  // namespace zebra
