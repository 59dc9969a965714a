#include "format/column/gather.h"

#include <bit>
#include <cstring>

#include "format/base/bits.h"
#include "format/base/short_key.h"
#include "format/column/text_column.h"

namespace zebra {
namespace {

void append_texts(const Column& source, std::span<const uint32_t> rows, Buffer& out,
                  uint32_t* ends) {
  for (const uint32_t row : rows) {
    require(row < source.length, "a code has no value");
    const std::string_view text = source.text(row);
    copy_with_slack(add_stored_text(out, text.size()), text.data(), text.size());
    *ends++ = static_cast<uint32_t>(out.size());
  }
}

Zeros find_zeros(const Column& texts, size_t shortest) {
  const std::string_view all(texts.values.as<char>(), text_bytes(texts, 0, texts.length));
  const size_t first = all.find('\0');
  if (first == std::string_view::npos) return Zeros::Nowhere;
  // As in a table of symbols, which has one for each byte.
  const bool is_alone = all.find('\0', first + 1) == std::string_view::npos;
  return is_alone && shortest != 0 && text_offsets(texts)[row_holding(texts, first)] == first
             ? Zeros::FirstByteAndNoneEmpty
             : Zeros::Anywhere;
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
  const bool is_uneven = lengths_.min != lengths_.max;
  if (is_uneven) zeros_ = find_zeros(source, lengths_.min);
  block_size_ = block_size_for(is_uneven ? std::max(lengths_.max, 8U) : lengths_.max);
  block_lengths_ = zeroed_buffer(std::bit_ceil(source.length));
  blocks_ = zeroed_buffer(block_lengths_.size() * block_size_);
  for (size_t row = 0; row < source.length; ++row) {
    const size_t start = has_text_offsets_ ? text_offsets(source)[row] : row * width;
    const size_t length = has_text_offsets_ ? text_bytes(source, row, 1) : width;
    const uint8_t* value = source.values.data() + start;
    uint8_t* block = blocks_.data() + row * block_size_;
    if (block_size_ <= sizeof(ShortKey<2>)) {
      store(block, ShortKey<2>::from(value, length));
    } else {
      std::memcpy(block, value, length);
    }
    block_lengths_.data()[row] = static_cast<uint8_t>(length);
  }
}

PaddedValues Gatherer::padded() const {
  return {blocks_.data(), block_lengths_.data(), block_size_,
          static_cast<uint32_t>(block_lengths_.size() - 1), zeros_};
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
    for (size_t first = 0; first < count; first += kMostUnequalCopies) {
      const size_t piece = std::min(kMostUnequalCopies, count - first);
      out.reserve(out.size() + piece * longest);
      out.resize(gather_kernels().copy_unequal(padded(), rows + first, piece, out.data(),
                                               out.size(), ends + first));
    }
  }
}

}  // namespace zebra
