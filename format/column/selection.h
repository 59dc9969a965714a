#pragma once

#include <cstddef>
#include <cstdint>

#include "format/base/bits.h"

namespace zebra {

// Which of some consecutive rows are wanted. It borrows its bits.
struct Selection {
  static Selection all(size_t rows) { return {rows, rows, nullptr}; }

  // `bits` must have the slack of a Buffer.
  static Selection of(const uint8_t* bits, size_t rows) {
    return {rows, count_bits(bits, rows), bits};
  }

  bool is_all() const { return count == rows; }

  // Removes the first `length` rows and returns them. Requires a multiple of 8, or all the rows.
  Selection split_off(size_t length) {
    Selection front = *this;
    front.rows = length;
    front.count = is_all() ? length : length == rows ? count : count_bits(bits, length);
    rows -= length;
    count -= front.count;
    origin += static_cast<uint32_t>(length);
    if (bits != nullptr) bits += length / 8;
    if (listed != nullptr) listed += front.count;
    return front;
  }

  // Whether fetching the wanted values one by one beats decoding all of them.
  bool is_sparse() const { return 10 * count <= rows; }

  // Writes the positions of the wanted rows. Requires `!is_all()`.
  void list(uint32_t* positions) const {
    for_each_bit(bits, rows, true, [&](size_t row) { *positions++ = static_cast<uint32_t>(row); });
  }

  size_t rows;
  size_t count;         // Of those that are wanted.
  const uint8_t* bits;  // May be null if all are.

  // If not null, the position of each wanted row, plus `origin`.
  const uint32_t* listed = nullptr;
  uint32_t origin = 0;
};

}  // namespace zebra
