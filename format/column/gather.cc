#include "format/column/gather.h"

#include <cstring>

#include "format/column/text_column.h"

namespace zebra {
namespace {

// Short values are copied as a whole block of 1 to 64 bytes, whose excess the next overwrites.
constexpr size_t kLargestBlock = 64;

template <typename Function>
void with_block_for(size_t length, Function&& function) {
  if (length <= 1) return function.template operator()<1>();
  if (length <= 4) return function.template operator()<4>();
  if (length <= 8) return function.template operator()<8>();
  if (length <= 16) return function.template operator()<16>();
  if (length <= 32) return function.template operator()<32>();
  return function.template operator()<kLargestBlock>();
}

void gather_fixed(const uint8_t* from, size_t width, const uint32_t* rows, size_t count,
                  uint8_t* to) {
  if (width > kLargestBlock) {
    for (size_t i = 0; i < count; ++i) std::memcpy(to + i * width, from + rows[i] * width, width);
    return;
  }
  with_block_for(width, [=]<size_t kBlock>() {
#pragma GCC unroll 8
    for (size_t i = 0; i < count; ++i) std::memcpy(to + i * width, from + rows[i] * width, kBlock);
  });
}

// Returns the offset at which the last value ends.
template <size_t kBlock>
size_t gather_short_texts(const Column& source, const uint32_t* rows, size_t count, uint8_t* to,
                          size_t at, uint32_t* ends) {
  const uint32_t* offsets = text_offsets(source);
  const uint8_t* from = source.values.data();
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) {
    const size_t row = rows[i];
    const uint32_t start = offsets[row];
    const uint32_t length = offsets[row + 1] - start;
    std::memcpy(to + at, from + start, kBlock);
    at += length;
    ends[i] = static_cast<uint32_t>(at);
  }
  return at;
}

void gather_long_texts(const Column& source, const uint32_t* rows, size_t count, Buffer& out,
                       uint32_t* ends) {
  for (size_t i = 0; i < count; ++i) {
    const std::string_view text = source.text(rows[i]);
    std::memcpy(add_stored_text(out, text.size()), text.data(), text.size());
    ends[i] = static_cast<uint32_t>(out.size());
  }
}

}  // namespace

Gatherer::Gatherer(const Type& type, const Column& source)
    : source_(source), has_offsets_(type.has_offsets()) {
  const auto width = static_cast<uint32_t>(type.width());
  lengths_ = has_offsets_ ? length_extremes(source) : Extremes<uint32_t>{width, width};
}

void Gatherer::append(const uint32_t* rows, size_t count, Column& out) const {
  if (has_offsets_) return append_text(rows, count, out.values, add_text_rows(out, count));
  gather_fixed(source_.values.data(), lengths_.max, rows, count,
               out.values.extend(count * lengths_.max));
  out.length += count;
}

void Gatherer::append_text(const uint32_t* rows, size_t count, Buffer& out, uint32_t* ends) const {
  const size_t start = out.size();
  const uint32_t longest = lengths_.max;
  if (lengths_.min == longest) {
    gather_fixed(source_.values.data(), longest, rows, count,
                 add_stored_text(out, count * longest));
    lane_kernels().count_up(static_cast<uint32_t>(start + longest), longest, count, ends);
  } else if (longest <= kLargestBlock && start + count * longest <= kMaxColumnText) {
    out.reserve(start + count * longest);
    with_block_for(longest, [&]<size_t kBlock>() {
      out.resize(gather_short_texts<kBlock>(source_, rows, count, out.data(), start, ends));
    });
  } else {
    gather_long_texts(source_, rows, count, out, ends);
  }
}

void append_selected(const Type& type, const Column& source, const Selection& wanted, Column& out) {
  Buffer rows(wanted.count * sizeof(uint32_t));
  if (wanted.is_all()) {
    lane_kernels().count_up(0, 1, wanted.count, rows.as<uint32_t>());
  } else {
    wanted.list(rows.as<uint32_t>());
  }
  Gatherer(type, source).append(rows.as<uint32_t>(), wanted.count, out);
}

}  // namespace zebra
