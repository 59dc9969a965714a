#include "format/arrow/layouts.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "format/arrow/layout_kernels.h"
#include "format/column/gather.h"
#include "format/column/text_column.h"
#include "format/encoding/distinct.h"
#include "zebra/text.h"

namespace zebra {
namespace {

// With fewer, to find the distinct values would cost more than a consumer gains from them.
constexpr size_t kLeastRowsPerEntry = 16;
constexpr size_t kUsualEntries = 16;

bool has_extension_type(const Field& field) {
  return std::ranges::any_of(field.metadata,
                             [](const auto& pair) { return pair.first == "ARROW:extension:name"; });
}

}  // namespace

ArrowLayout layout_of(const Field& field, const ArrowLayout& wanted) {
  if (has_extension_type(field)) return {};
  if (field.type.has_text_offsets()) return {.text = wanted.text};
  return {.narrow_decimals = wanted.narrow_decimals && field.type.id == TypeId::Decimal &&
                             narrow_decimal(field.type).size < field.type.size};
}

Type narrow_decimal(Type type) {
  type.size = type.precision <= 9 ? 4 : type.precision <= 18 ? 8 : 16;
  return type;
}

void narrow_decimals(const Field& field, Column& column) {
  const size_t width = narrow_decimal(field.type).width();
  Buffer narrow(column.length * width);
  if (!narrow_integers(column.values.data(), field.type.width(), column.length, narrow.data(),
                       width)) {
    throw InvalidArgument(fmt::format("column {} has a value with more digits than its type, {}",
                                      quoted_for_message(field.name), field.type.to_string()));
  }
  column.values = std::move(narrow);
}

void to_views(Column& text) {
  text.values.reserve(text.values.size());
  Buffer views(text.length * kViewBytes);
  if (!write_views(text, views.data())) text.values = Buffer();
  text.offsets = std::move(views);
}

Column split_off_dictionary(const Type& type, Column& text) {
  text.values.reserve(text.values.size());
  Column entries = {text.length, 0, {}, std::move(text.offsets), std::move(text.values)};
  std::optional<Distinct> distinct =
      find_distinct(type, entries, kUsualEntries, text.length / kLeastRowsPerEntry);
  if (!distinct) {
    text.values.resize(text.length * sizeof(uint32_t));
    lane_kernels().count_up(0, 1, text.length, text.values.as<uint32_t>());
    return entries;
  }
  text.values = std::move(distinct->ids);
  Column few = empty_column(type);
  append_rows(type, entries, distinct->first_rows, few);
  return few;
}

}  // namespace zebra
