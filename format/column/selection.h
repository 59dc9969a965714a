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

  // Requires `first` to be a multiple of 8.
  Selection part(size_t first, size_t length) const {
    return is_all() ? all(length) : of(bits + first / 8, length);
  }

  // Writes the positions of the wanted rows. Requires `!is_all()`.
  void list(uint32_t* positions) const {
    for_each_bit(bits, rows, true, [&](size_t row) { *positions++ = static_cast<uint32_t>(row); });
  }

  size_t rows;
  size_t count;         // Of those that are wanted.
  const uint8_t* bits;  // May be null if all are.
};

}  // namespace zebra
