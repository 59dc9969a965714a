#include "format/arrow/flat_array.h"

#include <algorithm>

#include "format/base/ordinal.h"
#include "format/column/text_column.h"
#include "format/column/validity.h"
#include "format/lanes/vector_format.h"

namespace zebra {
namespace {

struct View {
  uint32_t length;
  uint32_t prefix;  // A short value starts here, and fills the rest.
  uint32_t buffer;
  uint32_t offset;
};
constexpr size_t kLongestInlineView = 12;

}  // namespace

FlatArray::FlatArray(const Type& type, const Column& column)
    : layout_(type.id == TypeId::Null   ? Layout::Null
              : type.is_nested()        ? Layout::Nested
              : type.id == TypeId::Bool ? Layout::Bits
              : type.has_text_offsets() ? Layout::Offsets32
                                        : Layout::Fixed),
      is_unsigned_(is_unsigned(type)),
      width_(type.width()),
      length_(column.length),
      validity_(column.null_count != 0 ? column.validity.data() : nullptr),
      slots_(type.has_text_offsets() ? column.offsets.data() : column.values.data()),
      text_(column.values.data()) {}

FlatArray::FlatArray(const Type& type, std::string_view format, const ArrowArray& array)
    : FlatArray(type, Column{.length = static_cast<size_t>(array.length)}) {
  if (layout_ == Layout::Null || length_ == 0) return;
  if (format == "U" || format == "Z") layout_ = Layout::Offsets64;
  if (format.starts_with('v')) layout_ = Layout::Views;
  const auto buffer = [&](int64_t i) { return static_cast<const uint8_t*>(array.buffers[i]); };
  if (type.is_nested() ? array.n_buffers < 1
                       : array.n_buffers < (type.has_text_offsets() ? 3 : 2) ||
                             (buffer(1) == nullptr && (layout_ != Layout::Fixed || width_ != 0))) {
    throw InvalidArgument("its Arrow array lacks a buffer");
  }
  offset_ = static_cast<size_t>(array.offset);
  validity_ = array.null_count != 0 ? buffer(0) : nullptr;
  if (type.is_nested()) return;
  slots_ = buffer(1);
  if (type.has_text_offsets()) text_ = buffer(2);
  if (layout_ == Layout::Views) {
    view_buffers_ = {array.buffers + 2, static_cast<size_t>(array.n_buffers - 3)};
    view_buffer_sizes_ = buffer(array.n_buffers - 1);
  }
}

Buffer FlatArray::copy_validity(size_t first, size_t count) const {
  Buffer bits(bitmap_bytes(count));
  copy_bits(validity_, offset_ + first, bits.data(), 0, count);
  return bits;
}

int64_t FlatArray::integer(size_t row) const {
  const uint8_t* at = slots_ + (offset_ + row) * width_;
  switch (width_) {
    case 1:
      return is_unsigned_ ? int64_t{load<uint8_t>(at)} : load<int8_t>(at);
    case 2:
      return is_unsigned_ ? int64_t{load<uint16_t>(at)} : load<int16_t>(at);
    case 4:
      return is_unsigned_ ? int64_t{load<uint32_t>(at)} : load<int32_t>(at);
    default:
      return load<int64_t>(at);
  }
}

size_t FlatArray::text_start(size_t row) const {
  return layout_ == Layout::Offsets32 ? load<uint32_t>(slots_ + 4 * (offset_ + row))
                                      : load<uint64_t>(slots_ + 8 * (offset_ + row));
}

std::string_view FlatArray::text(size_t row) const {
  if (layout_ != Layout::Views) {
    const size_t start = text_start(row);
    return {reinterpret_cast<const char*>(text_) + start, text_start(row + 1) - start};
  }
  const uint8_t* at = slots_ + (offset_ + row) * sizeof(View);
  const auto view = load<View>(at);
  return {view.length <= kLongestInlineView
              ? reinterpret_cast<const char*>(at) + offsetof(View, prefix)
              : static_cast<const char*>(view_buffers_[view.buffer]) + view.offset,
          view.length};
}

size_t FlatArray::value_bytes(size_t first, size_t count) const {
  if (layout_ == Layout::Bits) return bitmap_bytes(count);
  if (layout_ <= Layout::Fixed || count == 0) return count * width_;
  if (layout_ != Layout::Views) return text_start(first + count) - text_start(first);
  size_t bytes = 0;
  for (size_t row = first; row < first + count; ++row) {
    if (!is_null(row)) bytes += load<uint32_t>(slots_ + (offset_ + row) * sizeof(View));
  }
  return bytes;
}

bool FlatArray::append_rows(size_t first, size_t count, size_t max_text_bytes, Column& out) const {
  const size_t start = offset_ + first;
  if (layout_ == Layout::Null) {
    out.null_count = out.length += count;
    return true;
  }
  append_validity(validity_, start, count, out);
  if (layout_ == Layout::Views) return append_views(first, count, max_text_bytes, out);
  if (layout_ == Layout::Nested) {
    out.length += count;
  } else if (layout_ == Layout::Bits) {
    out.values.resize(bitmap_bytes(out.length + count));
    copy_bits(slots_, start, out.values.data(), out.length, count);
    out.length += count;
  } else if (layout_ == Layout::Fixed) {
    out.values.append(slots_ + start * width_, count * width_);
    out.length += count;
  } else {
    const size_t size = value_bytes(first, count);
    if (out.values.size() + size > max_text_bytes) return false;
    const size_t shift = out.values.size() - text_start(first);
    uint32_t* ends = add_text_rows(out, count);
    if (layout_ == Layout::Offsets32) {
      std::memcpy(ends, slots_ + 4 * (start + 1), 4 * count);
    } else {
      const uint8_t* wide = slots_ + 8 * (start + 1);
      for (size_t i = 0; i < count; ++i) ends[i] = load<uint32_t>(wide + 8 * i);
    }
    if (shift != 0) lane_kernels().add_to_each(ends, count, static_cast<uint32_t>(shift));
    out.values.append(text_ + text_start(first), size);
  }
  return true;
}

bool FlatArray::append_views(size_t first, size_t count, size_t max_text_bytes, Column& out) const {
  const LaneKernels& kernels = lane_kernels();
  for (const size_t end = first + count; first < end; first += kVectorSize) {
    const size_t rows = std::min(kVectorSize, end - first);
    const uint8_t* views = slots_ + (offset_ + first) * sizeof(View);
    Vector lengths;
#pragma GCC unroll 8
    for (size_t i = 0; i < rows; ++i) lengths[i] = load<uint32_t>(views + i * sizeof(View));
    for (size_t i = 0; validity_ != nullptr && i < rows; ++i)
      lengths[i] *= is_null(first + i) ? 0 : 1;
    const size_t size = kernels.sum(lengths.data(), rows);
    if (out.values.size() + size > max_text_bytes) return false;
    kernels.running_sums(lengths.data(), rows, static_cast<uint32_t>(out.values.size()),
                         add_text_rows(out, rows));
    uint8_t* to = out.values.extend(size);
    const uint32_t longest = kernels.extremes(lengths.data(), rows).max;
    if (longest <= kLongestInlineView) {
#pragma GCC unroll 4
      for (size_t i = 0; i < rows; to += lengths[i++]) {
        std::memcpy(to, views + i * sizeof(View) + offsetof(View, prefix), kLongestInlineView);
      }
    } else if (longest <= 32) {
      copy_views<32>(first, rows, lengths.data(), to);
    } else {
      copy_views<64>(first, rows, lengths.data(), to);
    }
  }
  return true;
}

// Copies a whole block for each value wherever its buffer allows, and picks the buffer by
// arithmetic, since branches on the length cannot be predicted.
template <size_t kBlock>
void FlatArray::copy_views(size_t first, size_t count, const uint32_t* lengths, uint8_t* to) const {
  const uint8_t* views = slots_ + (offset_ + first) * sizeof(View);
  const size_t views_size = (length_ - first) * sizeof(View);
  const void* const* buffers = view_buffers_.data();
  const uint8_t* sizes = view_buffer_sizes_;
  for (size_t i = 0; i < count; ++i) {
    const auto view = load<View>(views + i * sizeof(View));
    const size_t length = lengths[i];
    const size_t apart = -static_cast<size_t>(length > kLongestInlineView);
    const auto pick = [apart](size_t if_apart, size_t if_inline) {
      return if_inline ^ ((if_apart ^ if_inline) & apart);
    };
    const size_t buffer = view.buffer & apart;
    const size_t offset = pick(view.offset, i * sizeof(View) + offsetof(View, prefix));
    const std::array<const void*, 2> bases = {views, buffers[buffer]};
    const uint8_t* from = static_cast<const uint8_t*>(bases[apart & 1]) + offset;
    if (length <= kBlock &&
        offset + kBlock <= pick(load<uint64_t>(sizes + 8 * buffer), views_size)) {
      std::memcpy(to, from, kBlock);
    } else {
      std::memcpy(to, from, length);
    }
    to += length;
  }
}

bool FlatArray::append_picked(std::span<const size_t> rows, size_t max_text_bytes,
                              Column& out) const {
  if (layout_ == Layout::Null) return append_rows(0, rows.size(), max_text_bytes, out);
  Buffer validity = make_bits(rows.size(), true);
  for (size_t i = 0; i < rows.size(); ++i) {
    if (rows[i] == kNull || is_null(rows[i])) put_bit(validity.data(), i, false);
  }
  append_validity(validity.data(), 0, rows.size(), out);
  if (layout_ == Layout::Nested) {
    out.length += rows.size();
    return true;
  }
  for (size_t i = 0; i < rows.size(); ++i) {
    const bool present = get_bit(validity.data(), i);
    if (layout_ == Layout::Bits) {
      out.values.resize(bitmap_bytes(out.length + 1));
      put_bit(out.values.data(), out.length++, present && get_bit(slots_, offset_ + rows[i]));
    } else if (layout_ == Layout::Fixed) {
      uint8_t* to = out.values.extend(width_);
      present ? std::copy_n(slots_ + (offset_ + rows[i]) * width_, width_, to)
              : std::fill_n(to, width_, 0);
      ++out.length;
    } else {
      const std::string_view value = present ? text(rows[i]) : "";
      if (out.values.size() + value.size() > max_text_bytes) return false;
      append_text(out, value);
    }
  }
  return true;
}

}  // namespace zebra
