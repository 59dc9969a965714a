#include "format/file/file_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "format/base/checksum.h"
#include "format/column/text_column.h"
#include "format/encoding/page_size.h"

namespace zebra {
namespace {

constexpr size_t kTailBytes = size_t{32} << 10;
constexpr size_t kHeaderEnd = sizeof(FileHeader) + kChecksumBytes;
constexpr size_t kTrailerBytes = sizeof(FileTrailer) + kChecksumBytes;

}  // namespace

FileReader::FileReader(const FileSource& source, size_t num_columns, uint64_t num_rows)
    : path_(source.path), id_(source.id), file_(source.open()) {
  const uint64_t size = file_->size();
  if (size != source.size || size < kHeaderEnd + kTrailerBytes) {
    throw Corruption(fmt::format("{} is damaged: it has {} bytes, but was written with {}", path_,
                                 size, source.size));
  }
  reading([] { return "its end"; },
          [&] {
            Buffer tail(std::min<uint64_t>(size, kTailBytes));
            read(size - tail.size(), {tail.data(), tail.size()});
            tail_offset_ = size - tail.size();
            tail_ = std::move(tail);
          });
  reading([] { return "its header"; }, [&] { check_header(); });
  reading([] { return "its trailer"; }, [&] { read_ends(size, num_columns, num_rows); });
}

void FileReader::check_header() const {
  std::array<uint8_t, kHeaderEnd> bytes{};
  read(0, bytes);
  const auto header = load<FileHeader>(bytes.data());
  require(header.magic == FileHeader().magic, "it is not a Zebra data file");
  require(header.id == id_, "it is not the file that the table names");
  check(Bytes(bytes).first(sizeof header), 0);
  if (header.version != FileHeader().version) {
    throw UnknownFeature(fmt::format("format version {}", header.version));
  }
}

void FileReader::read_ends(uint64_t size, size_t num_columns, uint64_t num_rows) {
  const uint64_t trailer_offset = size - kTrailerBytes;
  const auto trailer = load<FileTrailer>(read_block(trailer_offset, sizeof(FileTrailer)).data());
  require(trailer.num_columns == num_columns, "it does not have the columns of its group");
  const size_t stripes = trailer.num_stripes;
  const UInt128 table_offset =
      trailer.directories_offset +
      UInt128{num_columns} * (stripes * sizeof(ChunkEntry) + kChecksumBytes);
  require(table_offset + stripes * sizeof(uint32_t) + kChecksumBytes == trailer_offset,
          "its directories do not fit it");
  directories_offset_ = trailer.directories_offset;
  const Buffer table = read_block(static_cast<uint64_t>(table_offset), stripes * sizeof(uint32_t));
  stripe_rows_.assign(table.as<uint32_t>(), table.as<uint32_t>() + stripes);
  for (const uint32_t rows : stripe_rows_) {
    require(rows != 0 && rows <= kMaxStripeRows, "a stripe has an invalid number of rows");
    num_rows -= rows;
  }
  require(num_rows == 0, "it does not have the rows of its part");
}

std::vector<ChunkEntry> FileReader::read_directory(size_t column, bool per_row) const {
  const size_t size = stripe_rows_.size() * sizeof(ChunkEntry);
  const Buffer block = read_block(directories_offset_ + column * (size + kChecksumBytes), size);
  std::vector<ChunkEntry> entries(block.as<ChunkEntry>(),
                                  block.as<ChunkEntry>() + stripe_rows_.size());
  for (size_t stripe = 0; stripe < entries.size(); ++stripe) {
    const ChunkEntry& entry = entries[stripe];
    const bool is_one_row = stripe_rows_[stripe] == 1;
    require((!per_row || entry.length == stripe_rows_[stripe]) && entry.null_count <= entry.length,
            "a chunk does not have the rows of its stripe");
    require(entry.decoded_size <= (is_one_row ? kMaxColumnText : kMaxChunkBytes) &&
                entry.length <= (is_one_row ? kMaxRowItems : kMaxChunkItems),
            "a chunk is too large");
    require(UInt128{entry.offset} + entry.pages_size + entry.head_size <= directories_offset_,
            "a chunk lies outside the file");
  }
  return entries;
}

Buffer FileReader::read_block(uint64_t offset, size_t size) const {
  Buffer block(size + kChecksumBytes);
  read(offset, {block.data(), block.size()});
  block.resize(size);
  check(block.bytes(), offset);
  return block;
}

void FileReader::read(uint64_t offset, std::span<uint8_t> out) const {
  if (offset >= tail_offset_ && offset - tail_offset_ + out.size() <= tail_.size()) {
    std::copy_n(tail_.data() + (offset - tail_offset_), out.size(), out.data());
  } else {
    require(file_->read(offset, out) == out.size(), "the file ends too soon");
  }
}

void FileReader::check(Bytes block, uint64_t offset) const {
  if (checksum(block, id_, offset) == load<uint64_t>(block.data() + block.size())) return;
  malformed(fmt::format("bytes {} to {} do not match their checksum", offset,
                        offset + block.size() + kChecksumBytes - 1));
}

Corruption FileReader::damage(std::string_view place, const Malformed& cause) const {
  return Corruption{fmt::format("{} is damaged in {}: {}", path_, place, cause.what())};
}

UnsupportedFormat FileReader::refusal(std::string_view place, const UnknownFeature& cause) const {
  return UnsupportedFormat{
      fmt::format("{} needs a newer Zebra: {} has {}", path_, place, cause.what())};
}

}  // namespace zebra
