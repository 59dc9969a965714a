#include <algorithm>
#include <utility>

#include "format/text/calendar.h"
#include "format/text/escaped_bytes.h"
#include "format/text/floats.h"
#include "format/text/numeral.h"
#include "format/text/temporal.h"
#include "zebra/text.h"

namespace zebra {
namespace {

constexpr size_t kRoomForNumbers = 64;

using Write = char* (*)(const Type&, const Column&, size_t, char*);

char* put_bool(const Type& /*type*/, const Column& column, size_t row, char* out) {
  const auto set = static_cast<size_t>(column.bool_value(row));
  std::copy_n(&"falsetrue"[5 * set], 5, out);
  return out + 5 - set;
}

template <typename T>
char* put_integer(const Type& /*type*/, const Column& column, size_t row, char* out) {
  const T value = column.value<T>(row);
  if constexpr (std::is_signed_v<T>) {
    return write_unsigned(magnitude_of(value), write_sign(value < 0, out));
  } else {
    return write_unsigned(value, out);
  }
}

template <typename T>
char* put_float(const Type& /*type*/, const Column& column, size_t row, char* out) {
  return write_float(column.value<T>(row), out);
}

template <typename T>
char* put_decimal(const Type& type, const Column& column, size_t row, char* out) {
  return write_decimal(column.value<T>(row), type.scale, out);
}

char* put_days(const Type& /*type*/, const Column& column, size_t row, char* out) {
  return write_date(column.value<int32_t>(row), out);
}

char* put_date_in_millis(const Type& type, const Column& column, size_t row, char* out) {
  constexpr int64_t kPerDay = kSecondsPerDay * 1000;
  const auto value = column.value<int64_t>(row);
  return value % kPerDay == 0 ? write_date(value / kPerDay, out)
                              : write_timestamp(value, type.unit, out);
}

template <typename T, char* (*write)(int64_t, TimeUnit, char*)>
char* put_in_unit(const Type& type, const Column& column, size_t row, char* out) {
  return write(column.value<T>(row), type.unit, out);
}

char* put_instant(const Type& type, const Column& column, size_t row, char* out) {
  out = write_timestamp(column.value<int64_t>(row), type.unit, out);
  *out = 'Z';
  return out + 1;
}

char* put_string(const Type& /*type*/, const Column& column, size_t row, char* out) {
  return std::ranges::copy(column.text(row), out).out;
}

char* put_bytes(const Type& /*type*/, const Column& column, size_t row, char* out) {
  return write_escaped(column.text(row), out);
}

char* put_fixed_bytes(const Type& type, const Column& column, size_t row, char* out) {
  const auto size = static_cast<size_t>(type.size);
  return write_escaped({column.values.as<char>() + row * size, size}, out);
}

Write writer_for(const Type& type) {
  switch (type.id) {
    case TypeId::Null:
      return nullptr;
    case TypeId::Bool:
      return put_bool;
    case TypeId::Int8:
      return put_integer<int8_t>;
    case TypeId::Int16:
      return put_integer<int16_t>;
    case TypeId::Int32:
      return put_integer<int32_t>;
    case TypeId::Int64:
      return put_integer<int64_t>;
    case TypeId::UInt8:
      return put_integer<uint8_t>;
    case TypeId::UInt16:
      return put_integer<uint16_t>;
    case TypeId::UInt32:
      return put_integer<uint32_t>;
    case TypeId::UInt64:
      return put_integer<uint64_t>;
    case TypeId::Float16:
      return put_float<Half>;
    case TypeId::Float:
      return put_float<float>;
    case TypeId::Double:
      return put_float<double>;
    case TypeId::Decimal:
      if (type.size == 4) return put_decimal<int32_t>;
      return type.size == 8 ? put_decimal<int64_t> : put_decimal<Int128>;
    case TypeId::Date:
      return type.unit == TimeUnit::Day ? put_days : put_date_in_millis;
    case TypeId::Time:
      return type.width() == 4 ? put_in_unit<int32_t, write_time>
                               : put_in_unit<int64_t, write_time>;
    case TypeId::Timestamp:
      return type.zone.empty() ? put_in_unit<int64_t, write_timestamp> : put_instant;
    case TypeId::Duration:
      return put_in_unit<int64_t, write_duration>;
    case TypeId::String:
      return put_string;
    case TypeId::Bytes:
      return put_bytes;
    case TypeId::FixedBytes:
      return put_fixed_bytes;
  }
  return nullptr;
}

}  // namespace

ValueFormatter::ValueFormatter(Type type)
    : type_(std::move(type)),
      room_(type_.id == TypeId::FixedBytes ? 4 * type_.width() : kRoomForNumbers),
      write_(writer_for(type_)) {}

std::string format_value(const Type& type, const Column& column, size_t row) {
  if (column.is_null(row)) return "null";
  const ValueFormatter formatter(type);
  std::string text(formatter.room() + (type.has_offsets() ? 4 * column.text(row).size() : 0), 0);
  text.resize(static_cast<size_t>(formatter.write(column, row, text.data()) - text.data()));
  return text;
}

}  // namespace zebra
