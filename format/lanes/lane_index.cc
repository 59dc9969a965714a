#include "format/lanes/lane_index.h"

#include <algorithm>

#include "format/encoding/page_size.h"
#include "format/lanes/lane_kernels.h"
#include "format/lanes/vector_reader.h"

namespace zebra {
namespace {

constexpr size_t kMostBytesPrefetched = 8 * kCacheLine;
constexpr size_t kRowsBetweenStarts = 16;

}  // namespace

LaneIndex::LaneIndex(ByteReader& page, size_t length)
    : start_(page.rest().data()), length_(length) {
  for (size_t i = 0; i < ceil_div(length, kVectorSize); ++i) {
    const VectorBytes vector = take_vector(page, 0, VectorKind::Runs);
    (i < first_places_.size() ? first_places_[i] : more_places_.emplace_back()) = {
        vector.header, static_cast<uint32_t>(vector.start - start_)};
  }
}

void LaneIndex::read(size_t first, size_t count, uint32_t* out) const {
  while (count != 0) {
    const size_t skipped = first % kVectorSize;
    const size_t length = std::min(kVectorSize, length_ - (first - skipped));
    const size_t taken = std::min(count, length - skipped);
    const Place& found = place(first / kVectorSize);
    read_span({found.header, start_ + found.offset, length}, skipped, taken, out);
    first += taken;
    count -= taken;
    out += taken;
  }
}

void LaneIndex::prefetch(size_t position) const {
  const auto& [header, offset] = place(position / kVectorSize);
  const uint8_t* body = start_ + offset;
  size_t needed_from = 0;
  if (header.kind == VectorKind::Packed) {
    const uint8_t* word = packed_word(body, header.width, position % kVectorSize);
    __builtin_prefetch(word);
    __builtin_prefetch(word + kPackedRowBytes);
    needed_from = packed_bytes(kVectorSize, header.width);
  }
  const size_t end = std::min<size_t>(header.size, needed_from + kMostBytesPrefetched);
  if (needed_from >= end) return;
  for (size_t at = needed_from; at < end + kCacheLine; at += kCacheLine)
    __builtin_prefetch(body + at);
}

LengthIndex::LengthIndex(ByteReader& page, size_t rows) : lengths_(page, rows) {
  PageLane ends;
  lengths_.read(0, rows, ends.data());
  require(lane_kernels().sum(ends.data(), rows) <= UINT32_MAX, "its lengths are too great");
  lane_kernels().running_sums(ends.data(), rows, 0, ends.data());
  starts_.resize(ceil_div(rows, kRowsBetweenStarts) + 1);
  for (size_t i = 1; i < starts_.size(); ++i) {
    starts_[i] = ends[std::min(i * kRowsBetweenStarts, rows) - 1];
  }
}

uint32_t LengthIndex::read(size_t first, size_t count, uint32_t* ends) const {
  const size_t skipped = first % kRowsBetweenStarts;
  PageLane lengths;
  lengths_.read(first - skipped, skipped + count, lengths.data());
  uint32_t start = starts_[first / kRowsBetweenStarts];
  for (size_t i = 0; i < skipped; ++i) start += lengths[i];
  lane_kernels().running_sums(lengths.data() + skipped, count, 0, ends);
  require(uint64_t{start} + ends[count - 1] <= total(), "its lengths do not add up");
  return start;
}

uint32_t LengthIndex::prefetch(size_t row) const {
  lengths_.prefetch(row);
  const uint32_t* start = &starts_[row / kRowsBetweenStarts];
  return static_cast<uint32_t>(start[0] + (start[1] - start[0]) * (row % kRowsBetweenStarts) /
                                              kRowsBetweenStarts);
}

}  // namespace zebra
