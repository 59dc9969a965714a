#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "format/base/bits.h"
#include "zebra/arrow.h"
#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra {

// Borrows an array that holds its values itself, as a dictionary's indices do not; of a nested one,
// only its validity. Foreign buffers have no slack, so nothing is read past their end.
class FlatArray {
 public:
  // The position of a row that is null.
  static constexpr size_t kNull = SIZE_MAX;

  // Throws InvalidArgument if `array` lacks a buffer that `format` calls for.
  FlatArray(const Type& type, std::string_view format, const ArrowArray& array);
  FlatArray(const Type& type, const Column& column);

  size_t length() const { return length_; }
  bool may_have_nulls() const { return validity_ != nullptr || layout_ == Layout::Null; }
  bool has_views() const { return layout_ == Layout::Views; }
  bool is_null(size_t row) const {
    return layout_ == Layout::Null || (validity_ != nullptr && !get_bit(validity_, offset_ + row));
  }

  // The validity bits of some rows. Requires that it has such bits.
  Buffer copy_validity(size_t first, size_t count) const;

  // For an array of integers.
  int64_t integer(size_t row) const;

  // The bytes of the values, without offsets, in the plain layout.
  size_t value_bytes(size_t first, size_t count) const;
  size_t value_bytes_of(size_t row) const { return row == kNull ? width_ : value_bytes(row, 1); }

  // Both return false if `out` would get more than `max_text_bytes`.
  bool append_rows(size_t first, size_t count, size_t max_text_bytes, Column& out) const;
  bool append_picked(std::span<const size_t> rows, size_t max_text_bytes, Column& out) const;

 private:
  enum class Layout : uint8_t { Null, Nested, Bits, Fixed, Offsets32, Offsets64, Views };

  std::string_view text(size_t row) const;
  size_t text_start(size_t row) const;
  bool append_views(size_t first, size_t count, size_t max_text_bytes, Column& out) const;
  template <size_t kBlock>
  void copy_views(size_t first, size_t count, const uint32_t* lengths, uint8_t* to) const;

  Layout layout_;
  bool is_unsigned_;
  size_t width_;
  size_t length_;
  size_t offset_ = 0;
  const uint8_t* validity_ = nullptr;  // Null if no row is.
  const uint8_t* slots_ = nullptr;     // Values, offsets or views.
  const uint8_t* text_ = nullptr;      // Behind offsets.
  std::span<const void* const> view_buffers_;
  const uint8_t* view_buffer_sizes_ = nullptr;
};

}  // namespace zebra
