#include "writer/rows/column_filler.h"

#include <fmt/format.h>

#include <cmath>

#include "format/base/bits.h"
#include "format/base/numbers.h"
#include "format/base/ordinal.h"
#include "format/column/rows.h"
#include "format/column/text_column.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

// Copies `text` in words, of which the last overlaps, and returns whether it is all ASCII.
template <typename Word>
bool copy_words(std::string_view text, uint8_t* to) {
  const size_t last = text.size() - sizeof(Word);
  Word bits = load<Word>(text.data() + last);
  store(to + last, bits);
  for (size_t at = 0; at < last; at += sizeof(Word)) {
    const auto word = load<Word>(text.data() + at);
    store(to + at, word);
    bits |= word;
  }
  return (bits & static_cast<Word>(0x8080808080808080)) == 0;
}

// For short texts, one pass with few branches is much faster than memcpy and a check.
bool copy_text(std::string_view text, uint8_t* to) {
  if (text.size() >= 8) return copy_words<uint64_t>(text, to);
  if (text.size() >= 4) return copy_words<uint32_t>(text, to);
  return text.empty() || copy_words<uint8_t>(text, to);
}

std::pair<Int128, Int128> integer_range(const Type& type) {
  if (type.id == TypeId::Decimal) {
    return {1 - power_of_ten(type.precision), power_of_ten(type.precision) - 1};
  }
  if (type.id == TypeId::Time) {
    const int digits = 3 * (static_cast<int>(type.unit) - static_cast<int>(TimeUnit::Second));
    return {0, power_of_ten(digits) * 24 * 60 * 60 - 1};
  }
  const Int128 count = Int128{1} << (8 * type.width());
  const Int128 lowest = is_unsigned(type) ? 0 : -count / 2;
  return {lowest, lowest + count - 1};
}

}  // namespace

ColumnFiller::ColumnFiller(const Field& field, bool round, std::string path)
    : round_(round), width_(field.type.width()), field_(&field), path_(std::move(path)) {
  const Type& type = field.type;
  for (const Field& child : type.children) {
    children_.push_back({child, round, type.id == TypeId::Map ? path_ : path_ + '.' + child.name});
  }
  if (type.is_nested()) {
    put_other_ = type.id == TypeId::Record ? &ColumnFiller::put_record
                 : type.id == TypeId::Map  ? &ColumnFiller::put_map
                                           : &ColumnFiller::put_list;
  } else if (type.id == TypeId::Null) {
    put_other_ = &ColumnFiller::put_null;
  } else if (type.id == TypeId::Bool) {
    put_other_ = &ColumnFiller::put_bool;
  } else if (is_float(type)) {
    put_other_ = width_ == 2   ? &ColumnFiller::put_real<_Float16>
                 : width_ == 4 ? &ColumnFiller::put_real<float>
                               : &ColumnFiller::put_real<double>;
  } else if (is_text(type)) {
    put_other_ = type.has_text_offsets() ? &ColumnFiller::put_text : &ColumnFiller::put_fixed_bytes;
  } else {
    put_other_ = &ColumnFiller::put_rescaled;
    std::tie(lowest_, highest_) = integer_range(type);
    scale_ = type.scale;
    if (type.id == TypeId::Decimal) plain_kind_ = Value::Kind::Decimal;
  }
}

Column ColumnFiller::start(size_t capacity) const {
  Column column{.null_count = 1};
  if (has_offsets(field_->type)) column.offsets.push(uint32_t{0});
  grow(column, capacity);
  for (const ColumnFiller& child : children_) column.children.push_back(child.start(0));
  return column;
}

void ColumnFiller::grow(Column& column, size_t capacity) const {
  // Until `finish`, a count of nulls that is neither none nor all makes readers look at the bits.
  column.length = capacity + 2;
  const size_t more_bits = bitmap_bytes(capacity) - column.validity.size();
  std::memset(column.validity.extend(more_bits), 0xFF, more_bits);
  if (field_->type.id == TypeId::Bool) {
    std::memset(column.values.extend(more_bits), 0, more_bits);
  } else {
    column.values.extend(width_ == 0 ? 0 : width_ * capacity - column.values.size());
  }
  if (has_offsets(field_->type)) column.offsets.resize((capacity + 1) * sizeof(int32_t));
}

void ColumnFiller::take_back(Column& column, size_t row) const {
  put_bit(column.validity.data(), row, true);
  if (field_->type.has_text_offsets()) column.values.resize(text_offsets(column)[row]);
  for (size_t i = 0; i < children_.size(); ++i) {
    children_[i].take_back(column.children[i], first_child_row(field_->type, column, row));
  }
}

void ColumnFiller::finish(Column& column, size_t rows) const {
  const Type& type = field_->type;
  column.length = rows;
  column.null_count = rows - count_bits(column.validity.data(), rows);
  column.validity.resize(bitmap_bytes(rows));
  if (type.id == TypeId::Null) {
    column = {.length = rows, .null_count = rows};
  } else if (has_offsets(type)) {
    column.offsets.resize((rows + 1) * sizeof(int32_t));
  } else {
    column.values.resize(type.id == TypeId::Bool ? bitmap_bytes(rows) : rows * width_);
  }
  for (size_t i = 0; i < children_.size(); ++i) {
    children_[i].finish(column.children[i], first_child_row(type, column, rows));
  }
}

void ColumnFiller::put_null(Column& column, size_t row, const Value& value) const {
  if (!value.is_null()) refuse(value);
  if (!field_->nullable) refuse(value, ": it is NOT NULL");
  put_nothing(column, row);
}

void ColumnFiller::put_nothing(Column& column, size_t row) const {
  const Type& type = field_->type;
  put_bit(column.validity.data(), row, false);
  std::memset(column.values.data() + row * width_, 0, width_);
  if (has_offsets(type)) column.offsets.as<uint32_t>()[row + 1] = text_offsets(column)[row];
  for (size_t i = 0; i < children_.size(); ++i) {
    const size_t end = first_child_row(type, column, row + 1);
    children_[i].make_room(column.children[i], end);
    for (size_t at = first_child_row(type, column, row); at < end; ++at) {
      children_[i].put_nothing(column.children[i], at);
    }
  }
}

void ColumnFiller::put_bool(Column& column, size_t row, const Value& value) const {
  if (value.kind() != Value::Kind::Bool) return put_null(column, row, value);
  put_bit(column.values.data(), row, value.boolean());
}

void ColumnFiller::put_rescaled(Column& column, size_t row, const Value& value) const {
  const std::optional<Int128> units = rescaled(value, scale_);
  if (!units || *units < lowest_ || *units > highest_) return put_null(column, row, value);
  put_integer(column, row, *units);
}

template <typename Real>
void ColumnFiller::put_real(Column& column, size_t row, const Value& value) const {
  const auto real =
      value.kind() == Value::Kind::Real ? NearestReal{value.real(), true} : nearest_real(value);
  if (!real) return put_null(column, row, value);
  const auto narrowed = static_cast<Real>(real->value);
  const auto widened = static_cast<double>(narrowed);
  if (!real->exact || (widened != real->value && !std::isnan(widened))) [[unlikely]] {
    if (std::isinf(widened)) refuse(value);
    if (!round_) refuse(value, " exactly; without check_type it would be rounded");
  }
  column.values.as<Real>()[row] = narrowed;
}

void ColumnFiller::put_text(Column& column, size_t row, const Value& value) const {
  if (value.kind() != Value::Kind::Text) return put_null(column, row, value);
  const std::string_view text = value.text();
  if (text.size() > kMaxColumnText - column.values.size()) refuse(value, ": it is too long");
  uint8_t* to = column.values.extend(text.size());
  __builtin_prefetch(to + Buffer::kSlack, 1);
  const bool is_ascii = copy_text(text, to);
  if (!is_ascii && field_->type.id == TypeId::String && valid_utf8_prefix(text) != text.size()) {
    refuse(value, ": it is not UTF-8");
  }
  column.offsets.as<uint32_t>()[row + 1] = static_cast<uint32_t>(column.values.size());
}

void ColumnFiller::put_fixed_bytes(Column& column, size_t row, const Value& value) const {
  if (value.kind() != Value::Kind::Text) return put_null(column, row, value);
  if (value.text().size() != width_) refuse(value, ": its length is another");
  value.text().copy(column.values.as<char>() + row * width_, width_);
}

void ColumnFiller::refuse(const Value& value, std::string_view why) const {
  throw InvalidArgument(fmt::format("column {} ({}) cannot hold {}{}", quoted_for_message(path_),
                                    field_->type.to_string(), describe(value), why));
}

}  // namespace zebra
