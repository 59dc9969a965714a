#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "format/base/random_id.h"
#include "format/codec/codec.h"
#include "format/predicate/statistics.h"

// A data file holds one column group of one part. It is a row of *blocks*, each followed by its
// 8-byte checksum (checksum.h), which sizes never count unless they say so:
//
//   FileHeader
//   for each stripe and column, a chunk: its pages, and then its head
//   for each column, a directory: a ChunkEntry for each stripe
//   the stripe table: a u32 number of rows for each stripe
//   FileTrailer
//
// Directories all have one size, so one is found without reading the others.

namespace zebra {

constexpr size_t kChecksumBytes = sizeof(uint64_t);
constexpr size_t kMaxStripeRows = size_t{1} << 18;

// The same in every version, so that a newer file is told from a damaged one.
struct FileHeader {
  std::array<char, 4> magic = {'Z', 'B', 'R', 'D'};
  uint32_t version = 1;
  RandomId id;
};
static_assert(sizeof(FileHeader) == 24);

struct FileTrailer {
  uint64_t directories_offset = 0;
  uint32_t num_columns = 0;
  uint32_t num_stripes = 0;
};
static_assert(sizeof(FileTrailer) == 16);

// A chunk of nothing but nulls has no pages and no head.
struct ChunkEntry {
  uint64_t offset = 0;
  uint64_t pages_size = 0;  // With their checksums.
  uint32_t head_size = 0;
  uint32_t length = 0;  // In values.
  uint32_t null_count = 0;
  uint32_t decoded_size = 0;  // Of the values in their stored form, without offsets.
  Bounds bounds;              // With no prefix.
};
static_assert(sizeof(ChunkEntry) == 48);

// A head is:
//   u16 rows in a page
//   a PageEntry for each page
//   u8 length, and the prefix that the pages' bounds follow
//   a Prediction
//   the header of the encoding, behind its u8 codec and its u32 size once that is undone
//
// A page, once its codec is undone, is:
//   if some of its rows are null and some are not, which are which (page_validity.h)
//   a page of the encoding, without the null rows unless it is of text that has no codes
struct [[gnu::packed]] PageEntry {
  int64_t min = 0;
  int64_t max = 0;
  uint32_t size = 0;
  uint32_t uncompressed_size = 0;
  uint16_t null_count = 0;
  Codec codec = Codec::None;
};
static_assert(sizeof(PageEntry) == 27);

}  // namespace zebra
