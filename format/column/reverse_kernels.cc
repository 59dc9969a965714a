#include <algorithm>
#include <vector>

#include "format/base/bits.h"
#include "format/base/ordinal.h"
#include "format/column/pick_rows.h"
#include "format/column/reverse.h"
#include "format/column/text_column.h"

namespace zebra {
namespace {

uint64_t reversed_word(uint64_t word) {
  constexpr uint64_t kEachByte = 0x0101010101010101;
  word = (word & 0x55 * kEachByte) << 1 | (word >> 1 & 0x55 * kEachByte);
  word = (word & 0x33 * kEachByte) << 2 | (word >> 2 & 0x33 * kEachByte);
  return __builtin_bswap64((word & 0x0F * kEachByte) << 4 | (word >> 4 & 0x0F * kEachByte));
}

void reverse_bits(Buffer& bits, size_t count) {
  std::vector<uint64_t> words(ceil_div(count, 64));
  for (size_t i = 0; i < words.size(); ++i) {
    words[words.size() - 1 - i] = reversed_word(load<uint64_t>(bits.data() + 8 * i));
  }
  copy_bits(reinterpret_cast<uint8_t*>(words.data()), -count % 64, bits.data(), 0, count);
}

void reverse_text(Column& column) {
  const size_t rows = column.length;
  auto* offsets = column.offsets.as<uint32_t>();
  const uint32_t total = offsets[rows];
  Buffer text(total);
  const uint8_t* from = column.values.data();
  uint8_t* end = text.data() + total;
  for (size_t row = rows; row-- > 0;) {
    copy_with_slack(end - offsets[row + 1], from + offsets[row], offsets[row + 1] - offsets[row]);
  }
  column.values = std::move(text);
  std::reverse(offsets, offsets + rows + 1);
  for (size_t i = 0; i <= rows; ++i) offsets[i] = total - offsets[i];
}

}  // namespace

void reverse_rows(const Type& type, Column& column) {
  const size_t rows = column.length;
  if (rows <= 1 || type.id == TypeId::Null) return;
  if (type.is_nested() || type.id == TypeId::FixedBytes) {
    std::vector<RowRef> backwards(rows);
    for (size_t i = 0; i < rows; ++i) backwards[i] = {0, static_cast<uint32_t>(rows - 1 - i)};
    const Column* source = &column;
    column = pick_column(type, {&source, 1}, backwards);
    return;
  }
  if (column.null_count != 0) reverse_bits(column.validity, rows);
  if (type.id == TypeId::Bool) return reverse_bits(column.values, rows);
  if (type.has_text_offsets()) return reverse_text(column);
  with_value_type(type, [&]<typename T>(T) {
    std::reverse(column.values.as<T>(), column.values.as<T>() + rows);
  });
}

}  // namespace zebra
