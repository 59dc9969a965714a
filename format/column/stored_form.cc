#include "format/column/stored_form.h"

#include <cstring>

#include "format/base/bits.h"
#include "format/column/text_column.h"

namespace zebra {
namespace {

constexpr uint64_t kLowBitOfEachByte = 0x0101010101010101;

Buffer bits_to_bytes(const Buffer& bits, size_t count) {
  Buffer bytes(count);
  for (size_t i = 0; i < count; i += 8) {
    const uint64_t one_bit_a_byte = bits.data()[i / 8] * kLowBitOfEachByte & 0x8040201008040201;
    store(bytes.data() + i, (one_bit_a_byte + 0x7F * kLowBitOfEachByte) >> 7 & kLowBitOfEachByte);
  }
  return bytes;
}

Buffer bytes_to_bits(const Buffer& bytes, size_t count) {
  Buffer bits(bitmap_bytes(count));
  for (size_t i = 0; i < count; i += 8) {
    const uint64_t word =
        load<uint64_t>(bytes.data() + i) & kLowBitOfEachByte & first_bytes_mask(count - i);
    bits.data()[i / 8] = static_cast<uint8_t>(word * 0x0102040810204080 >> 56);
  }
  return bits;
}

void empty_null_texts(Column& column) {
  size_t hidden = 0;
  for_each_bit(column.validity.data(), column.length, false,
               [&](size_t row) { hidden += text_bytes(column, row, 1); });
  if (hidden == 0) return;
  Column cleared = empty_column({});
  for (size_t row = 0; row < column.length; ++row) {
    append_text(cleared, column.is_null(row) ? "" : column.text(row));
  }
  column.offsets = std::move(cleared.offsets);
  column.values = std::move(cleared.values);
}

}  // namespace

Type stored_type(const Type& type) {
  if (type.id == TypeId::Bool) return {.id = TypeId::UInt8};
  if (type.id == TypeId::FixedBytes) return {.id = TypeId::Bytes};
  return type;
}

void to_stored_form(const Type& type, Column& column) {
  const size_t width = type.width();
  if (type.id == TypeId::Bool) column.values = bits_to_bytes(column.values, column.length);
  if (type.id == TypeId::FixedBytes) {
    column.offsets.resize((column.length + 1) * sizeof(uint32_t));
    lane_kernels().count_up(0, static_cast<uint32_t>(width), column.length + 1,
                            column.offsets.as<uint32_t>());
  }
  if (column.null_count == 0) return;
  if (type.id == TypeId::FixedBytes) {
    for_each_bit(column.validity.data(), column.length, false,
                 [&](size_t row) { std::memset(column.values.data() + row * width, 0, width); });
  } else if (type.has_text_offsets()) {
    empty_null_texts(column);
  }
}

void from_stored_form(const Type& type, Column& column) {
  if (type.id == TypeId::Bool) column.values = bytes_to_bits(column.values, column.length);
  if (type.id == TypeId::FixedBytes) {
    const auto [shortest, longest] = length_extremes(column);
    require(column.length == 0 || (shortest == type.width() && longest == shortest),
            "a value of fixed size has another");
    column.offsets = Buffer();
  }
}

}  // namespace zebra
