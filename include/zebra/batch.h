#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "zebra/buffer.h"

namespace zebra {

// The values of one field, in Arrow's plain layout for its type. The value of a null row is
// present and means nothing.
struct Column {
  size_t length = 0;
  size_t null_count = 0;  // For the Null type it equals `length`, and there are no buffers.
  Buffer validity;        // A bit a row, set where there is a value. Unused if there are no nulls.
  Buffer offsets;         // `length + 1` int32 positions, from 0, in the text or among the items.
  Buffer values;          // Bool: a bit a row. Otherwise `Type::width()` bytes a row, or the text.

  // Record: a column of `length` for each field. List, FixedList and Map: one column of all items.
  std::vector<Column> children;

  bool is_null(size_t row) const {
    return null_count != 0 && (null_count == length || !bit(validity, row));
  }

  // `T` must be as wide as the type: int32_t for a Date in days, Int128 for a 16-byte Decimal.
  template <typename T>
  T value(size_t row) const {
    return values.as<T>()[row];
  }

  bool bool_value(size_t row) const { return bit(values, row); }

  // For String and Bytes.
  std::string_view text(size_t row) const {
    const auto* at = offsets.as<int32_t>() + row;
    return {values.as<char>() + at[0], static_cast<size_t>(at[1] - at[0])};
  }

  // For List and Map: the items of `row` are [first_item(row), first_item(row + 1)) of the child.
  size_t first_item(size_t row) const { return offsets.as<uint32_t>()[row]; }

 private:
  static bool bit(const Buffer& bits, size_t i) { return (bits.data()[i / 8] >> (i % 8) & 1) != 0; }
};

// Some rows of a table: a column for each field of a schema that is known from the context.
struct Batch {
  size_t num_rows = 0;
  std::vector<Column> columns;
};

}  // namespace zebra
