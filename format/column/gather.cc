#include "format/column/gather.h"

#include <bit>
#include <cstring>

#include "format/base/bits.h"
#include "format/column/text_column.h"

namespace zebra {
namespace {

constexpr size_t kValuesAtOnce = 512;

void append_texts(const Column& source, std::span<const uint32_t> rows, Buffer& out,
                  uint32_t* ends) {
  for (const uint32_t row : rows) {
    require(row < source.length, "a code has no value");
    const std::string_view text = source.text(row);
    copy_with_slack(add_stored_text(out, text.size()), text.data(), text.size());
    *ends++ = static_cast<uint32_t>(out.size());
  }
}

}  // namespace

void append_rows(const Type& type, const Column& source, std::span<const uint32_t> rows,
                 Column& out) {
  if (type.has_text_offsets())
    return append_texts(source, rows, out.values, add_text_rows(out, rows.size()));
  const size_t width = type.width();
  for (const uint32_t row : rows) out.values.append(source.values.data() + row * width, width);
  out.length += rows.size();
}

Gatherer::Gatherer(const Type& type, const Column& source)
    : source_(source), has_text_offsets_(type.has_text_offsets()) {
  const auto width = static_cast<uint32_t>(type.width());
  lengths_ = has_text_offsets_ ? length_extremes(source) : Extremes<uint32_t>{width, width};
  if (lengths_.max > kLargestBlock) return;
  const size_t block_size = this->block_size();
  block_lengths_ = zeroed_buffer(std::bit_ceil(source.length));
  blocks_ = zeroed_buffer(block_lengths_.size() * block_size);
  for (size_t row = 0; row < source.length; ++row) {
    const size_t start = has_text_offsets_ ? text_offsets(source)[row] : row * width;
    const size_t length = has_text_offsets_ ? text_bytes(source, row, 1) : width;
    copy_with_slack(blocks_.data() + row * block_size, source.values.data() + start, length);
    block_lengths_.data()[row] = static_cast<uint8_t>(length);
    if (blocks_end_in_length()) blocks_.data()[8 * row + 7] = static_cast<uint8_t>(length);
  }
  std::memset(blocks_.data() + source.length * block_size, 0, 32);
}

PaddedValues Gatherer::padded() const {
  return {blocks_.data(), block_lengths_.data(), block_size(),
          static_cast<uint32_t>(block_lengths_.size() - 1), blocks_end_in_length()};
}

void Gatherer::append(const uint32_t* rows, size_t count, Column& out) const {
  if (has_text_offsets_) return append_text(rows, count, out.values, add_text_rows(out, count));
  gather_kernels().copy_equal(padded(), rows, count, out.values.extend(count * lengths_.max));
  out.length += count;
}

void Gatherer::append_text(const uint32_t* rows, size_t count, Buffer& out, uint32_t* ends) const {
  const size_t start = out.size();
  const uint32_t longest = lengths_.max;
  if (longest > kLargestBlock || start + count * longest > kMaxColumnText) {
    append_texts(source_, {rows, count}, out, ends);
  } else if (lengths_.min == longest) {
    gather_kernels().copy_equal(padded(), rows, count, out.extend(count * longest));
    lane_kernels().count_up(static_cast<uint32_t>(start + longest), longest, count, ends);
  } else {
    // In pieces, since room is made for the worst case and stays with the column.
    for (size_t first = 0; first < count; first += kValuesAtOnce) {
      const size_t piece = std::min(kValuesAtOnce, count - first);
      out.reserve(out.size() + piece * longest);
      out.resize(gather_kernels().copy_unequal(padded(), rows + first, piece, out.data(),
                                               out.size(), ends + first));
    }
  }
}

}  // namespace zebra
