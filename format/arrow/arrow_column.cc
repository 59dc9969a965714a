#include "format/arrow/arrow_column.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "format/arrow/type_format.h"
#include "zebra/error.h"

namespace zebra {
namespace {

constexpr size_t kRowsLocatedAtOnce = 4096;
constexpr size_t kPlacesSampled = 8;
constexpr size_t kRowsAtEachPlace = 32;

FlatArray integers_of(const ArrowSchema& schema, const ArrowArray& array) {
  const std::optional<Type> type = type_from_arrow_format(schema.format);
  if (!type || type->id < TypeId::Int8 || type->id > TypeId::UInt64) {
    throw InvalidArgument("its Arrow indices or run ends are not integers");
  }
  return {*type, schema.format, array};
}

}  // namespace

ArrowColumn::ArrowColumn(const Type& type, const ArrowSchema& schema, const ArrowArray& array,
                         size_t offset)
    : offset_(offset) {
  const ArrowSchema* layout = &schema;
  const ArrowArray* data = &array;
  while (layout->dictionary != nullptr || std::string_view(layout->format) == "+r") {
    const bool has_runs = layout->dictionary == nullptr;
    if (has_runs ? data->n_children != 2 : data->dictionary == nullptr) {
      throw InvalidArgument("its Arrow array does not have the layout that its schema gives");
    }
    const ArrowArray* target = has_runs ? data->children[1] : data->dictionary;
    indirections_.push_back({has_runs ? integers_of(*layout->children[0], *data->children[0])
                                      : integers_of(*layout, *data),
                             has_runs, static_cast<size_t>(data->offset),
                             static_cast<size_t>(target->length)});
    layout = has_runs ? layout->children[1] : layout->dictionary;
    data = target;
  }
  values_.emplace(type, layout->format, *data);
}

std::vector<size_t> ArrowColumn::locate(size_t first, size_t count) const {
  std::vector<size_t> rows(count);
  std::iota(rows.begin(), rows.end(), offset_ + first);
  for (const Indirection& step : indirections_) {
    const FlatArray& integers = step.integers;
    for (size_t& row : rows) {
      if (row == FlatArray::kNull || (!step.has_runs && integers.is_null(row))) {
        row = FlatArray::kNull;
        continue;
      }
      if (step.has_runs) {
        const auto wanted = static_cast<int64_t>(step.offset + row);
        size_t low = 0;
        for (size_t high = integers.length(); low < high;) {
          const size_t middle = std::midpoint(low, high);
          integers.integer(middle) <= wanted ? low = middle + 1 : high = middle;
        }
        row = low;
      } else {
        row = static_cast<size_t>(integers.integer(row));
      }
      if (row >= step.target_length) throw InvalidArgument("an Arrow index points past its values");
    }
  }
  return rows;
}

std::optional<size_t> ArrowColumn::first_null(size_t rows) const {
  if (indirections_.empty() && !values_->may_have_nulls()) return std::nullopt;
  for (size_t first = 0; first < rows; first += kRowsLocatedAtOnce) {
    const std::vector<size_t> located = locate(first, std::min(kRowsLocatedAtOnce, rows - first));
    const auto null = std::ranges::find_if(
        located, [&](size_t row) { return row == FlatArray::kNull || values_->is_null(row); });
    if (null != located.end()) return first + static_cast<size_t>(null - located.begin());
  }
  return std::nullopt;
}

size_t ArrowColumn::value_bytes(size_t first, size_t count) const {
  if (indirections_.empty()) return values_->value_bytes(offset_ + first, count);
  size_t bytes = 0;
  for (const size_t end = first + count; first < end; first += kRowsLocatedAtOnce) {
    for (const size_t row : locate(first, std::min(kRowsLocatedAtOnce, end - first))) {
      if (row != FlatArray::kNull) bytes += values_->value_bytes(row, 1);
    }
  }
  return bytes;
}

size_t ArrowColumn::estimate_value_bytes(size_t first, size_t count) const {
  if ((indirections_.empty() && !values_->has_views()) ||
      count <= kPlacesSampled * kRowsAtEachPlace) {
    return value_bytes(first, count);
  }
  std::array<size_t, kPlacesSampled> sizes{};
  for (size_t place = 0; place < kPlacesSampled; ++place) {
    sizes[place] = value_bytes(first + place * (count / kPlacesSampled), kRowsAtEachPlace);
  }
  // The largest counts only for itself, so that one huge value does not speak for all rows.
  const size_t largest = std::ranges::max(sizes);
  const size_t others = std::reduce(sizes.begin(), sizes.end()) - largest;
  return largest + others * (count - kRowsAtEachPlace) / ((kPlacesSampled - 1) * kRowsAtEachPlace);
}

bool ArrowColumn::append_to(Column& out, size_t first, size_t count, size_t max_text_bytes) const {
  if (count == 0) return true;
  if (indirections_.empty())
    return values_->append_rows(offset_ + first, count, max_text_bytes, out);
  for (const size_t end = first + count; first < end; first += kRowsLocatedAtOnce) {
    const std::vector<size_t> rows = locate(first, std::min(kRowsLocatedAtOnce, end - first));
    if (!values_->append_picked(rows, max_text_bytes, out)) return false;
  }
  return true;
}

}  // namespace zebra
