#include "format/file/file_writer.h"

#include "format/base/bytes.h"
#include "format/base/checksum.h"

namespace zebra {
namespace {

// Smaller writes are gathered: a copy costs less than a system call.
constexpr size_t kLeastDirectWrite = size_t{64} << 10;
constexpr size_t kMostGathered = size_t{256} << 10;

}  // namespace

size_t Blocks::end_block() {
  const size_t size = bytes_.size() - (ends_.empty() ? 0 : ends_.back());
  bytes_.extend(kChecksumBytes);
  ends_.push_back(bytes_.size());
  return size;
}

void Blocks::fill_checksums(const RandomId& file, uint64_t offset) {
  size_t start = 0;
  for (const size_t end : ends_) {
    const Bytes block = bytes_.bytes().subspan(start, end - start - kChecksumBytes);
    store(bytes_.data() + start + block.size(), checksum(block, file, offset + start));
    start = end;
  }
}

FileWriter::FileWriter(std::unique_ptr<WritableFile> file, const RandomId& id, size_t num_columns)
    : file_(std::move(file)), id_(id), num_columns_(num_columns) {
  Blocks header;
  header.bytes().push(FileHeader{.id = id});
  header.end_block();
  write(header);
}

void FileWriter::write_stripe(size_t rows, std::span<EncodedChunk> chunks) {
  stripe_rows_.push_back(static_cast<uint32_t>(rows));
  for (EncodedChunk& chunk : chunks) {
    entries_.emplace_back(chunk.entry).offset = size_;
    write(chunk.blocks);
  }
}

uint64_t FileWriter::finish() {
  const FileTrailer trailer = {.directories_offset = size_,
                               .num_columns = static_cast<uint32_t>(num_columns_),
                               .num_stripes = static_cast<uint32_t>(stripe_rows_.size())};
  for (size_t column = 0; column < num_columns_; ++column) {
    Blocks directory;
    for (size_t i = column; i < entries_.size(); i += num_columns_)
      directory.bytes().push(entries_[i]);
    directory.end_block();
    write(directory);
  }
  Blocks ending;
  ending.bytes().append(stripe_rows_.data(), stripe_rows_.size() * sizeof(uint32_t));
  ending.end_block();
  ending.bytes().push(trailer);
  ending.end_block();
  write(ending);
  flush();
  file_->close();
  return size_;
}

void FileWriter::write(Blocks& blocks) {
  blocks.fill_checksums(id_, size_);
  const Bytes bytes = blocks.bytes().bytes();
  size_ += bytes.size();
  if (bytes.size() >= kLeastDirectWrite) {
    flush();
    file_->append(bytes);
  } else {
    unwritten_.append(bytes.data(), bytes.size());
    if (unwritten_.size() >= kMostGathered) flush();
  }
}

void FileWriter::flush() {
  if (!unwritten_.empty()) file_->append(unwritten_.bytes());
  unwritten_.resize(0);
}

}  // namespace zebra
