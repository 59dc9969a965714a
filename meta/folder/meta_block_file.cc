#include "meta/folder/meta_block_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "format/base/checksum.h"
#include "meta/folder/file_names.h"
#include "zebra/error.h"

namespace zebra {
namespace {

constexpr size_t kChunk = size_t{256} << 10;
constexpr size_t kChecksum = sizeof(uint64_t);
constexpr std::array<uint8_t, 8> kPreamble = {'Z', 'B', 'R', 'B', kTableFormatVersion, 0, 0, 0};

// The bytes of a file up to the end of the chunk in which `content` bytes end.
uint64_t stored_size(uint64_t content) {
  return kPreamble.size() + content + ceil_div(content, kChunk) * kChecksum;
}

}  // namespace

MetaBlockEncoder::MetaBlockEncoder(const TableFolder& folder, const RandomId& attempt)
    : id_(attempt), file_(folder.storage().create(folder.path(meta_block_file(attempt)), {})) {
  file_->append(kPreamble);
}

void MetaBlockEncoder::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const size_t taken = std::min(bytes.size(), kChunk - chunk_.size());
    chunk_.append(bytes.data(), taken);
    bytes.remove_prefix(taken);
    if (chunk_.size() == kChunk) write_chunk();
  }
}

uint64_t MetaBlockEncoder::finish() {
  if (!chunk_.empty()) write_chunk();
  file_->close();
  return written_;
}

void MetaBlockEncoder::write_chunk() {
  const uint64_t sum = checksum(chunk_.bytes(), id_, stored_size(written_));
  written_ += chunk_.size();
  chunk_.push(sum);
  file_->append(chunk_.bytes());
  chunk_.resize(0);
}

class MetaBlockReader::Impl {
 public:
  Impl(const TableFolder& folder, const Record& block)
      : shown_(folder.shown(meta_block_file(block.attempt))),
        id_(block.attempt),
        size_(block.sizes[0]),
        file_(folder.open_recorded(meta_block_file(block.attempt))) {
    check(size_ < file_->size() && stored_size(size_) == file_->size(), "its length is wrong");
    std::array<uint8_t, kPreamble.size()> start{};
    file_->read(0, start);
    check(start == kPreamble, "it does not start as a meta block does");
  }

  uint64_t size() const { return size_; }
  uint64_t remaining() const { return size_ - loaded_ + unread_.size(); }

  size_t read(std::span<char> out) {
    size_t done = 0;
    while (done < out.size() && remaining() != 0) {
      if (unread_.empty()) load_chunk();
      const size_t taken = std::min(unread_.size(), out.size() - done);
      std::memcpy(out.data() + done, unread_.data(), taken);
      unread_ = unread_.subspan(taken);
      done += taken;
    }
    return done;
  }

 private:
  void load_chunk() {
    const size_t length = std::min<uint64_t>(kChunk, size_ - loaded_);
    const uint64_t offset = stored_size(loaded_);
    chunk_.resize(length + kChecksum);
    check(file_->read(offset, {chunk_.data(), chunk_.size()}) == chunk_.size(), "it is cut short");
    const Bytes content = chunk_.bytes().first(length);
    check(checksum(content, id_, offset) == load<uint64_t>(chunk_.data() + length),
          fmt::format("the checksum of the chunk at byte {} does not match", offset));
    unread_ = content;
    loaded_ += length;
  }

  void check(bool sound, std::string_view problem) const {
    if (!sound) throw Corruption(fmt::format("{} is damaged: {}", shown_, problem));
  }

  std::string shown_;
  RandomId id_;
  uint64_t size_;
  std::unique_ptr<ReadableFile> file_;
  Buffer chunk_;
  Bytes unread_;
  uint64_t loaded_ = 0;
};

MetaBlockReader::MetaBlockReader(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
MetaBlockReader::MetaBlockReader(MetaBlockReader&&) noexcept = default;
MetaBlockReader& MetaBlockReader::operator=(MetaBlockReader&&) noexcept = default;
MetaBlockReader::~MetaBlockReader() = default;

uint64_t MetaBlockReader::size() const { return impl_->size(); }

size_t MetaBlockReader::read(std::span<char> out) { return impl_->read(out); }

std::string MetaBlockReader::read_all() {
  std::string rest(impl_->remaining(), '\0');
  impl_->read(rest);
  return rest;
}

uint64_t meta_block_file_size(const Record& block) { return stored_size(block.sizes[0]); }

MetaBlockReader open_meta_block(const TableFolder& folder, const Record& block) {
  return MetaBlockReader(std::make_unique<MetaBlockReader::Impl>(folder, block));
}

std::vector<MetaBlockInfo> describe_meta_blocks(const std::vector<Record>& blocks) {
  std::vector<MetaBlockInfo> infos;
  infos.reserve(blocks.size());
  for (const Record& block : blocks) infos.push_back({block.name, block.sizes[0]});
  return infos;
}

}  // namespace zebra
