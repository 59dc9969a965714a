#pragma once

#include <cstddef>
#include <cstdint>

#include "format/base/bits.h"
#include "format/lanes/vector_format.h"

// Reading one vector of a lane. Its bytes, and `out`, must have the slack of a Buffer.

namespace zebra {

struct VectorBytes {
  Bytes body() const { return {start, header.size}; }

  VectorHeader header;
  const uint8_t* start;  // Of what follows the header.
  size_t length;
};

inline VectorBytes take_vector(ByteReader& from, size_t length, VectorKind last_kind) {
  const auto header = from.read<VectorHeader>();
  require(header.kind <= last_kind && header.width <= 32, "a vector's header is invalid");
  return {header, from.take(header.size).data(), length};
}

// Takes a vector of `count` values and writes them all.
void read_vector(ByteReader& from, size_t count, VectorKind last_kind, uint32_t* out);

// More than this are fetched sooner by unpacking all that come before them too.
constexpr size_t kMostValuesPicked = 16;

// Writes values [first, first + count), at least one.
void read_span(const VectorBytes& vector, size_t first, size_t count, uint32_t* out);

constexpr size_t kPackedRowBytes = kPackedColumns * sizeof(uint32_t);

// Where a value of a Packed vector starts. It may go on in the word below.
inline const uint8_t* packed_word(const uint8_t* packed, size_t width, size_t position) {
  return packed + position / kPackedColumns * width / 32 * kPackedRowBytes +
         position % kPackedColumns * sizeof(uint32_t);
}

// Without its patch.
inline uint32_t packed_value(const VectorHeader& header, const uint8_t* packed, size_t position) {
  const size_t width = header.width;
  const uint8_t* word = packed_word(packed, width, position);
  const size_t shift = position / kPackedColumns * width % 32;
  const uint8_t* last_word = word + (shift + width > 32 ? kPackedRowBytes : 0);
  const uint64_t words = load<uint32_t>(word) | uint64_t{load<uint32_t>(last_word)} << 32;
  return header.base + static_cast<uint32_t>(words >> shift & ((uint64_t{1} << width) - 1));
}

}  // namespace zebra
