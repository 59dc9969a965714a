#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

#include "format/base/bytes.h"
#include "format/lanes/lane_kernels.h"
#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra {

// What 32-bit offsets can address.
constexpr size_t kMaxColumnText = std::numeric_limits<int32_t>::max();

// A column of no rows that can be appended to.
Column empty_column(const Type& type);

// Empties `column` and keeps its memory.
void clear_column(const Type& type, Column& column);

// Offsets are never negative, so kernels may treat them as a lane.
inline const uint32_t* text_offsets(const Column& column) { return column.offsets.as<uint32_t>(); }

inline size_t text_bytes(const Column& column, size_t first, size_t count) {
  return text_offsets(column)[first + count] - text_offsets(column)[first];
}

// The row in which byte `position` of the text lies; past its end, the last row.
inline size_t row_holding(const Column& column, size_t position) {
  const uint32_t* starts = text_offsets(column);
  return static_cast<size_t>(std::upper_bound(starts, starts + column.length, position) - starts -
                             1);
}

// Adds `count` rows to a text column, and returns the place for the offsets at which they end.
inline uint32_t* add_text_rows(Column& column, size_t count) {
  column.length += count;
  return reinterpret_cast<uint32_t*>(column.offsets.extend(count * sizeof(uint32_t)));
}

inline void append_text(Column& column, std::string_view text) {
  column.values.append(text.data(), text.size());
  *add_text_rows(column, 1) = static_cast<uint32_t>(column.values.size());
}

// Copies between places that have the slack of a Buffer, and may overwrite 32 bytes past the end.
// The source may end where the copy starts.
inline void copy_with_slack(void* to, const void* from, size_t size) {
  using Block = std::array<uint8_t, 32>;
  if (size <= sizeof(Block)) {
    store(to, load<Block>(from));
  } else {
    std::memcpy(to, from, size);
  }
}

// How many bytes two values of Columns have in common at the start.
inline size_t shared_prefix(std::string_view a, std::string_view b) {
  const size_t most = std::min(a.size(), b.size());
  for (size_t at = 0; at < most; at += 8) {
    const uint64_t difference = load<uint64_t>(a.data() + at) ^ load<uint64_t>(b.data() + at);
    if (difference != 0)
      return std::min(most, at + static_cast<size_t>(std::countr_zero(difference)) / 8);
  }
  return most;
}

// Eight bytes of a Column's value, from `skip` on, as a number that never goes against their order.
inline uint64_t leading_bytes(std::string_view text, size_t skip = 0) {
  return __builtin_bswap64(load<uint64_t>(text.data() + skip) &
                           first_bytes_mask(text.size() - skip));
}

// The same for text that has no slack.
inline uint64_t leading_bytes_of(std::string_view text) {
  std::array<char, 8> padded{};
  return leading_bytes({padded.data(), text.copy(padded.data(), padded.size())});
}

// Makes room for `size` more bytes of text, a number that came from a file.
uint8_t* add_stored_text(Buffer& values, uint64_t size);

// Writes the lengths of rows [first, first + count).
inline void text_lengths(const Column& column, size_t first, size_t count, uint32_t* out) {
  const uint32_t* starts = text_offsets(column) + first;
  lane_kernels().subtract(starts + 1, starts, count, out);
}

// The shortest and longest length; zeros if there are no rows.
Extremes<uint32_t> length_extremes(const Column& column);

}  // namespace zebra
