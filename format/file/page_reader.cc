#include "format/file/page_reader.h"

namespace zebra {
namespace {

// Reading through a gap of this size costs about as much as another read.
constexpr uint64_t kLongestGapRead = 8 << 10;

}  // namespace

PageReader::PageReader(const FileReader& file, const ChunkHead& head, size_t first, size_t end)
    : file_(file), head_(head), first_(first), pages_(end - first) {}

void PageReader::fetch(const std::vector<size_t>& pages) {
  const std::vector<uint64_t>& offsets = head_.page_offsets;
  size_t first = 0;
  size_t end = 0;
  for (const size_t page : pages) {
    if (pages_[page - first_].state != State::Absent) continue;
    if (first == end || offsets[page] - offsets[end] > kLongestGapRead) {
      read(first, end);
      first = page;
    }
    end = page + 1;
  }
  read(first, end);
}

void PageReader::read(size_t first, size_t end) {
  if (first == end) return;
  const std::vector<uint64_t>& offsets = head_.page_offsets;
  bytes_.resize(offsets[first_ + pages_.size()] - offsets[first_]);
  file_.read(offsets[first], {place_of(first), offsets[end] - offsets[first]});
  for (size_t page = first; page < end; ++page) {
    if (std::exchange(pages_[page - first_].state, State::Fetched) == State::Absent) ++pages_read_;
  }
}

void PageReader::forget() {
  bytes_ = Buffer();
  for (Page& page : pages_) page = {};
}

uint8_t* PageReader::place_of(size_t page) {
  return bytes_.data() + (head_.page_offsets[page] - head_.page_offsets[first_]);
}

ByteReader PageReader::open(size_t page) {
  const PageEntry& entry = head_.pages[page];
  auto& [state, decompressed] = pages_[page - first_];
  if (state == State::Absent) read(page, page + 1);
  const Bytes stored(place_of(page), entry.size);
  if (state == State::Fetched) {
    file_.check(stored, head_.page_offsets[page]);
    if (entry.codec != Codec::None) {
      decompressed.resize(entry.uncompressed_size);
      require(decompress(entry.codec, stored, {decompressed.data(), decompressed.size()}),
              "it does not decompress");
    }
    state = State::Checked;
  }
  return ByteReader(entry.codec == Codec::None ? stored : decompressed.bytes());
}

}  // namespace zebra
