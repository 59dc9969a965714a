#include "format/column/check_column.h"

#include <fmt/core.h>

#include "format/base/bits.h"
#include "format/column/text_column.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

void expect(bool sound, const char* what) {
  if (!sound) throw InvalidArgument(what);
}

void check_utf8(const Column& column) {
  const uint8_t* bytes = column.values.data();
  const size_t size = text_offsets(column)[column.length];
  uint64_t high_bits = 0;
  for (size_t at = 0; at + 8 <= size; at += 8) high_bits |= load<uint64_t>(bytes + at);
  high_bits |= load<uint64_t>(bytes + size / 8 * 8) & first_bytes_mask(size % 8);
  if ((high_bits & 0x8080808080808080) == 0) return;
  for (size_t row = 0; row < column.length; ++row) {
    const std::string_view text = column.text(row);
    if (!column.is_null(row) && valid_utf8_prefix(text) != text.size()) {
      throw InvalidArgument(fmt::format("row {} is not valid UTF-8", row + 1));
    }
  }
}

}  // namespace

void check_column(const Type& type, const Column& column, size_t rows) {
  expect(column.length == rows, "its length is not that of the batch");
  if (rows == 0) return;
  if (type.id == TypeId::Null) return expect(column.null_count == rows, "not all of it is null");
  if (column.null_count != 0) {
    expect(column.validity.size() >= bitmap_bytes(rows) &&
               count_bits(column.validity.data(), rows) + column.null_count == rows,
           "its count of nulls does not agree with its validity bits");
  }
  if (!type.has_offsets()) {
    const size_t size = type.id == TypeId::Bool ? bitmap_bytes(rows) : rows * type.width();
    return expect(column.values.size() >= size, "its buffer of values is too short");
  }
  expect(column.offsets.size() >= (rows + 1) * sizeof(uint32_t),
         "its buffer of offsets is too short");
  const size_t size = std::min(column.values.size(), kMaxColumnText);
  expect(text_offsets(column)[0] == 0 && length_extremes(column).max <= size &&
             lane_kernels().extremes(text_offsets(column), rows + 1).max <= size,
         "its offsets do not ascend from 0 within its text");
  if (type.id == TypeId::String && size != 0) check_utf8(column);
}

}  // namespace zebra
