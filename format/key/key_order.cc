#include "format/key/key_order.h"

#include <fmt/core.h>

#include "format/base/numbers.h"
#include "format/base/ordinal.h"
#include "format/base/search.h"
#include "format/column/stored_form.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

template <typename T>
int three_way(const T& a, const T& b) {
  return static_cast<int>(a > b) - static_cast<int>(a < b);
}

// A float takes the nearest value that it has, as it does when it is read from text.
std::optional<Int128> ordinal_of_value(const Type& type, const Value& value) {
  if (type.id == TypeId::Bool) {
    return value.kind() == Value::Kind::Bool ? std::optional<Int128>(value.boolean())
                                             : std::nullopt;
  }
  if (value.kind() == Value::Kind::Integer && type.scale == 0 && !is_float(type)) {
    return value.integer();
  }
  if (!is_float(type)) return rescaled(value, type.scale);
  const std::optional<NearestReal> real = nearest_real(value);
  if (!real) return std::nullopt;
  if (type.id == TypeId::Double) return float_ordinal(real->value);
  if (type.id == TypeId::Float) return float_ordinal(static_cast<float>(real->value));
  return flip_float_bits(std::bit_cast<int16_t>(static_cast<_Float16>(real->value)));
}

// `order(row)` tells how a row stands to what is looked for.
template <typename Order>
RowRange equal_rows(RowRange rows, Order order) {
  const size_t begin = first_not(rows.begin, rows.end, [&](size_t row) { return order(row) < 0; });
  if (begin == rows.end || order(begin) != 0) return {begin, begin};
  return {begin, first_not(begin + 1, rows.end, [&](size_t row) { return order(row) == 0; })};
}

}  // namespace

Int128 key_ordinal(const Type& type, Int128 ordinal) {
  if (!is_float(type)) return ordinal;
  const int64_t infinity = infinity_ordinal(type);
  if (ordinal > infinity || ordinal < ~infinity) return (Int128{1} << (8 * type.width() - 1)) - 1;
  return ordinal == -1 ? 0 : ordinal;
}

int64_t infinity_ordinal(const Type& type) {
  return type.id == TypeId::Double  ? 0x7FF0000000000000
         : type.id == TypeId::Float ? 0x7F800000
                                    : 0x7C00;
}

Value value_of_ordinal(const Type& type, Int128 ordinal) {
  switch (type.id) {
    case TypeId::Bool:
      return ordinal != 0;
    case TypeId::Float16:
      return static_cast<double>(
          std::bit_cast<_Float16>(flip_float_bits(static_cast<int16_t>(ordinal))));
    case TypeId::Float:
      return std::bit_cast<float>(flip_float_bits(static_cast<int32_t>(ordinal)));
    case TypeId::Double:
      return std::bit_cast<double>(flip_float_bits(static_cast<int64_t>(ordinal)));
    case TypeId::Decimal:
      return Decimal{ordinal, type.scale};
    case TypeId::UInt64:
      return static_cast<uint64_t>(ordinal);
    default:
      return static_cast<int64_t>(ordinal);
  }
}

KeyOrder::KeyOrder(const Schema& schema, const SortInfo& sort)
    : comparator_name_(sort.comparator),
      comparator_(find_comparator(sort.comparator)),
      byte_order_(comparator_ != nullptr ? comparator_->byte_order : ByteOrder::Unknown) {
  for (const SortColumn& sorted : sort.columns) {
    const size_t column = schema.index_of(sorted.name);
    const Field& field = schema.fields[column];
    terms_.push_back({column, field, sorted.descending, stored_type(field.type)});
  }
}

const NamedComparator& KeyOrder::comparator() const {
  return comparator_ != nullptr ? *comparator_ : require_comparator(comparator_name_);
}

KeyValues KeyOrder::bind(Row values) const {
  if (values.size() > terms_.size()) {
    throw InvalidArgument(
        fmt::format("the key has {} values, but the table is sorted by {} column{}", values.size(),
                    terms_.size(), terms_.size() == 1 ? "" : "s"));
  }
  KeyValues bound(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    const Field& field = terms_[i].field;
    const Value& value = values[i];
    if (value.is_null()) {
      bound[i].is_null = true;
    } else if (is_text(field.type) && value.kind() == Value::Kind::Text) {
      bound[i].text = value.text();
    } else if (const auto ordinal = ordinal_of_value(field.type, value);
               ordinal && !is_text(field.type)) {
      bound[i].ordinal = key_ordinal(field.type, *ordinal);
    } else {
      throw InvalidArgument(fmt::format("the sort column {} ({}) cannot hold {}",
                                        quoted_for_message(field.name), field.type.to_string(),
                                        describe(value)));
    }
  }
  return bound;
}

KeyValue KeyOrder::value_at(size_t term, const Column& column, size_t row) const {
  const Type& type = terms_[term].stored_type;
  if (column.is_null(row)) return {.is_null = true};
  if (type.has_text_offsets()) return {.text = std::string(column.text(row))};
  return {.ordinal = key_ordinal(type, ordinal_at(type, column, row))};
}

Key KeyOrder::to_key(const KeyValues& values) const {
  std::vector<Value> row(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    const Type& type = terms_[i].field.type;
    if (values[i].is_null) continue;
    row[i] = is_text(type) ? Value(values[i].text) : value_of_ordinal(type, values[i].ordinal);
  }
  return Key(row);
}

int KeyOrder::compare_texts(std::string_view a, std::string_view b) const {
  return three_way(byte_order_ == ByteOrder::Ascending ? a.compare(b) : comparator().compare(a, b),
                   0);
}

int KeyOrder::compare(size_t term, const Column& column, size_t row, const KeyValue& value) const {
  const bool is_null = column.is_null(row);
  if (is_null || value.is_null) return three_way(value.is_null, is_null);
  const Type& type = terms_[term].stored_type;
  const int order =
      type.has_text_offsets()
          ? compare_texts(column.text(row), value.text)
          : three_way(key_ordinal(type, ordinal_at(type, column, row)), value.ordinal);
  return terms_[term].descending ? -order : order;
}

int KeyOrder::compare(const KeyValues& a, const KeyValues& b) const {
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (a[i].is_null != b[i].is_null) return a[i].is_null ? -1 : 1;
    if (a[i].is_null) continue;
    const int order = is_text(terms_[i].field.type) ? compare_texts(a[i].text, b[i].text)
                                                    : three_way(a[i].ordinal, b[i].ordinal);
    if (order != 0) return terms_[i].descending ? -order : order;
  }
  return 0;
}

RowRange KeyOrder::narrow(size_t term, const Column& column, RowRange rows,
                          const KeyValue& value) const {
  const Type& type = terms_[term].stored_type;
  if (column.null_count != 0 || value.is_null || type.has_text_offsets() || is_float(type)) {
    return equal_rows(rows, [&](size_t row) { return compare(term, column, row, value); });
  }
  const int direction = terms_[term].descending ? -1 : 1;
  return with_value_type(type, [&]<typename T>(T) {
    const auto wanted = static_cast<T>(value.ordinal);
    if (wanted != value.ordinal) {
      const uint64_t end = (value.ordinal < 0) == (direction > 0) ? rows.begin : rows.end;
      return RowRange{end, end};
    }
    const T* values = column.values.as<T>();
    return equal_rows(rows, [&](size_t row) { return direction * three_way(values[row], wanted); });
  });
}

}  // namespace zebra
