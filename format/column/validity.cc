#include "format/column/validity.h"

#include "format/base/bits.h"

namespace zebra {
namespace {

// Makes room for the validity of `count` more rows. Earlier rows get theirs if they had none.
uint8_t* grow_validity(Column& out, size_t count) {
  out.validity.resize(bitmap_bytes(out.length + count));
  if (out.null_count == 0) fill_bits(out.validity.data(), 0, out.length, true);
  return out.validity.data();
}

}  // namespace

void append_validity(const uint8_t* bits, size_t first, size_t count, Column& out) {
  if (bits == nullptr) {
    if (out.null_count != 0) fill_bits(grow_validity(out, count), out.length, count, true);
    return;
  }
  uint8_t* validity = grow_validity(out, count);
  copy_bits(bits, first, validity, out.length, count);
  const uint8_t* first_byte = validity + out.length / 8;
  const size_t before = out.length % 8;
  out.null_count +=
      count - (count_bits(first_byte, before + count) - count_bits(first_byte, before));
}

}  // namespace zebra
