#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "format/arrow/flat_array.h"

namespace zebra {

// Which rows of its children belong to each row of a borrowed record, list or map array. Whatever
// points outside the children throws InvalidArgument.
class ChildRows {
 public:
  struct Range {
    size_t first;
    size_t count;
  };

  ChildRows(const Type& type, std::string_view format, const ArrowArray& array);
  ChildRows(const Type& type, const Column& column);

  bool are_items() const { return id_ != TypeId::Record; }
  bool have_offsets() const { return id_ == TypeId::List || id_ == TypeId::Map; }

  // Whether each row's start where those of the row before end, as a list view's need not.
  bool are_contiguous() const { return sizes_ == nullptr; }

  // Those of some rows. Requires one row, or that they are contiguous.
  Range of(size_t first, size_t count = 1) const;

  // As many as a null has in the plain layout.
  Range of_null() const { return {0, fixed_size_}; }

  // Whether a null list among some rows of `array` has items all the same.
  bool lie_in_nulls(const FlatArray& array, size_t first, size_t count) const;

  // Appends the offsets at which some lists will end once their items are appended to `out`.
  void append_ends(size_t first, size_t count, Column& out) const;

 private:
  explicit ChildRows(const Type& type);
  size_t number(const uint8_t* numbers, size_t row) const;

  TypeId id_;
  bool is_wide_ = false;  // Whether offsets and sizes have 64 bits.
  size_t fixed_size_;
  size_t offset_ = 0;
  size_t child_length_ = SIZE_MAX;
  const uint8_t* offsets_ = nullptr;
  const uint8_t* sizes_ = nullptr;
};

}  // namespace zebra
