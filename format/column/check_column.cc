#include "format/column/check_column.h"

#include <fmt/core.h>

#include "format/base/bits.h"
#include "format/base/numbers.h"
#include "format/column/rows.h"
#include "format/column/text_column.h"
#include "format/encoding/number_kernels.h"
#include "format/predicate/search_kernels.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

void expect(bool sound, const char* what) {
  if (!sound) throw InvalidArgument(what);
}

// Of text or of items, of which there are `size`.
void check_offsets(const Column& column, size_t size, const char* what) {
  expect(column.offsets.size() >= (column.length + 1) * sizeof(uint32_t),
         "its buffer of offsets is too short");
  size = std::min(size, kMaxColumnText);
  expect(text_offsets(column)[0] == 0 && length_extremes(column).max <= size &&
             lane_kernels().extremes(text_offsets(column), column.length + 1).max <= size,
         what);
}

void check_children(const Type& type, const Column& column) {
  if (type.has_item_offsets() && column.length != 0) {
    check_offsets(column, column.children[0].length,
                  "its offsets do not ascend from 0 within its items");
  }
  const size_t rows = first_child_row(type, column, column.length);
  for (size_t i = 0; i < type.children.size(); ++i) {
    expect(column.children[i].length == rows, "a child's length is not what its rows call for");
    check_column(type.children[i].type, column.children[i], rows);
  }
}

// Then each value is valid if their whole text is.
bool splits_no_character(const Column& column) {
  const uint32_t* starts = text_offsets(column);
  const uint32_t end = starts[column.length];
  bool splits = false;
  for (size_t row = 0; row < column.length; ++row) {
    splits |= starts[row] != end && (column.values.data()[starts[row]] & 0xC0) == 0x80;
  }
  return !splits;
}

}  // namespace

void check_utf8(const Column& column) {
  constexpr size_t kSample = 1024;  // It spares most other text a pass.
  const uint8_t* bytes = column.values.data();
  const size_t size = text_offsets(column)[column.length];
  if (size == 0 || (is_ascii(bytes, std::min(size, kSample)) && is_ascii(bytes, size))) return;
  if (valid_utf8_prefix({column.values.as<char>(), size}) == size && splits_no_character(column)) {
    return;
  }
  for (size_t row = 0; row < column.length; ++row) {
    const std::string_view text = column.text(row);
    if (!column.is_null(row) && valid_utf8_prefix(text) != text.size()) {
      throw InvalidArgument(fmt::format("{} is not valid UTF-8", quoted_for_message(text)));
    }
  }
}

void check_utf8(const Type& type, const Column& column) {
  if (type.id == TypeId::String && column.length != 0) check_utf8(column);
  for (size_t i = 0; i < type.children.size(); ++i) {
    check_utf8(type.children[i].type, column.children[i]);
  }
}

void check_precision(const Type& type, const Column& column) {
  if (column.length == 0) return;
  const Int128 limit = power_of_ten(type.precision);
  const Int128 sure_limit = std::min<Int128>(limit, INT64_MAX);  // Extremes are clamped.
  const auto [min, max] =
      number_kernels().rank_extremes(Ranking(type), column.values.data(), column.length);
  if (min > -sure_limit && max < sure_limit) return;
  for (size_t row = 0; row < column.length; ++row) {
    const Int128 value = ordinal_at(type, column, row);
    if (!column.is_null(row) && (value <= -limit || value >= limit)) {
      throw InvalidArgument(
          fmt::format("a value has more digits than {} allows", type.to_string()));
    }
  }
}

void check_column(const Type& type, const Column& column, size_t rows) {
  expect(column.length == rows, "its length is not that of the batch");
  expect(column.children.size() == type.children.size(), "its children are not those of its type");
  if (type.is_nested()) check_children(type, column);
  if (rows == 0) return;
  if (type.id == TypeId::Null) return expect(column.null_count == rows, "not all of it is null");
  if (column.null_count != 0) {
    expect(column.validity.size() >= bitmap_bytes(rows) &&
               count_bits(column.validity.data(), rows) + column.null_count == rows,
           "its count of nulls does not agree with its validity bits");
  }
  if (!type.has_text_offsets()) {
    const size_t size = type.id == TypeId::Bool ? bitmap_bytes(rows) : rows * type.width();
    expect(column.values.size() >= size, "its buffer of values is too short");
    if (type.id == TypeId::Decimal) check_precision(type, column);
    return;
  }
  check_offsets(column, column.values.size(), "its offsets do not ascend from 0 within its text");
  if (type.id == TypeId::String) check_utf8(column);
}

void naming_column(const Field& field, const std::function<void()>& check) {
  try {
    check();
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(
        fmt::format("column {}: {}", quoted_for_message(field.name), error.what()));
  }
}

}  // namespace zebra
