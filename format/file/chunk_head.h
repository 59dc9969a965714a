#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "format/encoding/codebook.h"
#include "format/encoding/prediction.h"
#include "format/file/file_reader.h"

namespace zebra {

// The head of a chunk that holds a value, read and checked. Safe to share between threads.
struct ChunkHead {
  // `type` is the stored one. Throws Malformed or UnknownFeature.
  ChunkHead(const FileReader& file, const ChunkEntry& entry, const Type& type);

  size_t page_length(size_t page) const { return std::min(page_rows, length - page * page_rows); }

  Statistics statistics(size_t page) const {
    const PageEntry& entry = pages[page];
    return {page_length(page), entry.null_count, {entry.min, entry.max}, prefix};
  }

  // What pages [first, end) take once they are decompressed.
  size_t content_size(size_t first, size_t end) const;

  // Such as "predicted dictionary+zstd".
  std::string describe() const;

  size_t length;
  size_t page_rows;
  std::vector<PageEntry> pages;
  std::vector<uint64_t> page_offsets;  // In the file, and one more for where the last page ends.
  std::string prefix;
  Prediction prediction;
  std::unique_ptr<Decoder> decoder;
  const Codebook* codebook;  // The decoder, if it is one.
  bool omits_nulls;          // Whether pages lack the values of null rows.
};

}  // namespace zebra
