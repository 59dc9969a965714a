#pragma once

#include <cstddef>
#include <cstdint>

#include "zebra/batch.h"

// Between values that stand in their rows and the same without the gaps that nulls leave. `valid`
// has a bit for each of `rows`. A value has 1, 2, 4, 8 or 16 bytes. Values have the slack of a
// Buffer, and bits have eight bytes of it.

namespace zebra {

// Returns the number of values. `out` may be `values`.
size_t close_gaps(const void* values, size_t width, const uint8_t* valid, size_t rows, void* out);

// Null rows get zeros.
void open_gaps(const void* values, size_t width, const uint8_t* valid, size_t rows, void* out);

// The same, to the end of a Column. It leaves the validity to the caller.
inline void append_with_gaps(const Column& values, size_t width, const uint8_t* valid, size_t rows,
                             Column& out) {
  open_gaps(values.values.data(), width, valid, rows, out.values.extend(rows * width));
  out.length += rows;
}

// Adds the nth of `amounts`, shifted left, to the nth of `values` whose bit is set.
void add_to_marked(const uint32_t* amounts, unsigned shift, const uint8_t* marks, size_t count,
                   uint32_t* values);

// The same as `close_gaps`, for values of one bit.
size_t select_bits(const uint8_t* values, const uint8_t* valid, size_t rows, uint8_t* out);

}  // namespace zebra
