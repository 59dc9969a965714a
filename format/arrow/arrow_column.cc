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

constexpr size_t kWidestItem = 16;

// What a value takes beside the bytes that FlatArray counts. Encoding it takes four or more.
size_t row_bytes(const Type& type) { return 4 - std::min<size_t>(4, type.width()); }

std::vector<size_t> consecutive(size_t first, size_t count) {
  std::vector<size_t> rows(count);
  std::iota(rows.begin(), rows.end(), first);
  return rows;
}

// Calls `visit` with pieces of rows [first, first + count) as long as it returns true.
template <typename Visit>
bool for_each_piece(size_t first, size_t count, Visit visit) {
  for (const size_t end = first + count; first < end; first += kRowsLocatedAtOnce) {
    if (!visit(consecutive(first, std::min(kRowsLocatedAtOnce, end - first)))) return false;
  }
  return true;
}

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
    : offset_(offset), row_bytes_(row_bytes(type)) {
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
  if (!type.is_nested()) return;
  child_rows_.emplace(type, layout->format, *data);
  for (size_t i = 0; i < type.children.size(); ++i) {
    children_.emplace_back(type.children[i].type, *layout->children[i], *data->children[i], 0);
  }
}

ArrowColumn::ArrowColumn(const Type& type, const Column& column)
    : row_bytes_(row_bytes(type)), values_(std::in_place, type, column) {
  if (!type.is_nested()) return;
  child_rows_.emplace(type, column);
  for (size_t i = 0; i < type.children.size(); ++i) {
    children_.emplace_back(type.children[i].type, column.children[i]);
  }
}

ArrowColumn::Rows ArrowColumn::locate(Rows rows) const {
  for (size_t& row : rows) row += row == FlatArray::kNull ? 0 : offset_;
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

template <typename Visit>
bool ArrowColumn::for_each_child_piece(const Rows& located, bool with_fillers, Visit visit) const {
  Rows piece;
  for (const size_t row : located) {
    const bool filler = is_null(row);
    const auto [first, count] = filler ? child_rows_->of_null() : child_rows_->of(row);
    for (size_t i = 0; i < count && (with_fillers || !filler); ++i) {
      piece.push_back(filler ? FlatArray::kNull : first + i);
      if (piece.size() < kRowsLocatedAtOnce) continue;
      if (!visit(piece)) return false;
      piece.clear();
    }
  }
  return piece.empty() || visit(piece);
}

bool ArrowColumn::may_have_forbidden_null(const Field& field) const {
  for (size_t i = 0; i < children_.size(); ++i) {
    if (children_[i].may_have_forbidden_null(field.type.children[i])) return true;
  }
  return !field.nullable && (!indirections_.empty() || values_->may_have_nulls());
}

const Field* ArrowColumn::forbidden_null(const Field& field, const Rows& rows) const {
  const Rows located = locate(rows);
  if (!field.nullable && std::ranges::any_of(located, [&](size_t row) { return is_null(row); })) {
    return &field;
  }
  const Field* found = nullptr;
  for (size_t i = 0; i < children_.size() && found == nullptr; ++i) {
    const Field& child = field.type.children[i];
    if (!children_[i].may_have_forbidden_null(child)) continue;
    for_each_child_piece(located, false, [&](const Rows& piece) {
      found = children_[i].forbidden_null(child, piece);
      return found == nullptr;
    });
  }
  return found;
}

std::optional<ArrowColumn::Null> ArrowColumn::first_forbidden_null(const Field& field,
                                                                   size_t rows) const {
  std::optional<Null> first;
  if (!may_have_forbidden_null(field)) return first;
  for_each_piece(0, rows, [&](const Rows& piece) {
    if (forbidden_null(field, piece) == nullptr) return true;
    for (size_t i = 0; !first; ++i) {
      if (const Field* found = forbidden_null(field, {piece[i]})) first = {found, piece[i]};
    }
    return false;
  });
  return first;
}

bool ArrowColumn::is_contiguous() const {
  return indirections_.empty() && (!child_rows_ || child_rows_->are_contiguous());
}

size_t ArrowColumn::picked_bytes(const Rows& rows) const {
  const Rows located = locate(rows);
  size_t bytes = rows.size() * row_bytes_;
  for (const size_t row : located) bytes += values_->value_bytes_of(row);
  if (!child_rows_) return bytes;
  for_each_child_piece(located, true, [&](const Rows& piece) {
    for (const ArrowColumn& child : children_) bytes += child.picked_bytes(piece);
    return true;
  });
  return bytes;
}

size_t ArrowColumn::contiguous_bytes(size_t first, size_t count, Measure measure) const {
  size_t bytes = count * row_bytes_ + values_->value_bytes(offset_ + first, count);
  for (const ArrowColumn& child : children_) {
    const ChildRows::Range range = child_rows_->of(offset_ + first, count);
    bytes += (child.*measure)(range.first, range.count);
  }
  return bytes;
}

size_t ArrowColumn::plain_bytes(size_t first, size_t count) const {
  if (is_contiguous()) return contiguous_bytes(first, count, &ArrowColumn::plain_bytes);
  size_t bytes = 0;
  for_each_piece(first, count, [&](const Rows& piece) {
    bytes += picked_bytes(piece);
    return true;
  });
  return bytes;
}

size_t ArrowColumn::estimate_bytes(size_t first, size_t count) const {
  if (is_contiguous() && !values_->has_views()) {
    return contiguous_bytes(first, count, &ArrowColumn::estimate_bytes);
  }
  if (count <= kPlacesSampled * kRowsAtEachPlace) return plain_bytes(first, count);
  std::array<size_t, kPlacesSampled> sizes{};
  for (size_t place = 0; place < kPlacesSampled; ++place) {
    sizes[place] = plain_bytes(first + place * (count / kPlacesSampled), kRowsAtEachPlace);
  }
  // The largest counts only for itself, so that one huge value does not speak for all rows.
  const size_t largest = std::ranges::max(sizes);
  const size_t others = std::reduce(sizes.begin(), sizes.end()) - largest;
  return largest + others * (count - kRowsAtEachPlace) / ((kPlacesSampled - 1) * kRowsAtEachPlace);
}

bool ArrowColumn::has_room(const Column& out, size_t child_rows, size_t max_text_bytes) const {
  return !child_rows_->are_items() ||
         out.children[0].length + child_rows <= max_text_bytes / kWidestItem;
}

bool ArrowColumn::append_picked(Column& out, const Rows& rows, size_t max_text_bytes) const {
  const Rows located = locate(rows);
  if (!values_->append_picked(located, max_text_bytes, out)) return false;
  if (!child_rows_) return true;
  size_t added = 0;
  for (const size_t row : located) {
    added += (is_null(row) ? child_rows_->of_null() : child_rows_->of(row)).count;
    if (!child_rows_->have_offsets()) continue;
    out.offsets.push(static_cast<uint32_t>(out.children[0].length + added));
  }
  return has_room(out, added, max_text_bytes) &&
         for_each_child_piece(located, true, [&](const Rows& piece) {
           for (size_t i = 0; i < children_.size(); ++i) {
             if (!children_[i].append_picked(out.children[i], piece, max_text_bytes)) return false;
           }
           return true;
         });
}

bool ArrowColumn::append_to(Column& out, size_t first, size_t count, size_t max_text_bytes) const {
  if (count == 0) return true;
  const size_t start = offset_ + first;
  if (!is_contiguous() || (child_rows_ && child_rows_->lie_in_nulls(*values_, start, count))) {
    return for_each_piece(
        first, count, [&](const Rows& piece) { return append_picked(out, piece, max_text_bytes); });
  }
  if (!values_->append_rows(start, count, max_text_bytes, out)) return false;
  if (!child_rows_) return true;
  const ChildRows::Range range = child_rows_->of(start, count);
  if (!has_room(out, range.count, max_text_bytes)) return false;
  if (child_rows_->have_offsets()) child_rows_->append_ends(start, count, out);
  for (size_t i = 0; i < children_.size(); ++i) {
    if (!children_[i].append_to(out.children[i], range.first, range.count, max_text_bytes)) {
      return false;
    }
  }
  return true;
}

}  // namespace zebra
