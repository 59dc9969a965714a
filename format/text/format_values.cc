#include <algorithm>

#include "format/text/by_type.h"
#include "format/text/calendar.h"
#include "format/text/escaped_bytes.h"
#include "format/text/floats.h"
#include "format/text/numeral.h"
#include "format/text/temporal.h"
#include "zebra/error.h"
#include "zebra/json.h"
#include "zebra/text.h"

namespace zebra {
namespace {

// One call of `format_values`. Each text has a place of its own, so the processor can work on
// several at once: none waits to learn where the one before it ends.
class Formatter {
 public:
  Formatter(const Type& type, const Column& column, size_t begin, std::span<ShortText> texts)
      : type_(type), column_(column), begin_(begin), texts_(texts) {}

  void bools() const {
    size_t row = begin_;
    for (ShortText& text : texts_) {
      const std::string_view word = column_.bool_value(row++) ? "true" : "false";
      std::copy_n(word.data(), 5, text.chars.data());
      text.size = static_cast<uint8_t>(word.size());
    }
  }

  template <typename T>
  void integers() const {
    each<T>([](T value, char* out) {
      if constexpr (std::is_signed_v<T>) {
        return write_unsigned(magnitude_of(value), write_sign(value < 0, out));
      } else {
        return write_unsigned(value, out);
      }
    });
  }

  template <typename T>
  void floats() const {
    if constexpr (std::is_same_v<T, Half>) {
      each<T>(write_half);
    } else {
      write_floats(column_.values.as<T>() + begin_, texts_);
    }
  }

  template <typename T>
  void decimals() const {
    with<T>(write_decimal, type_.scale);
  }

  template <typename T>
  void times() const {
    with<T>(write_time, type_.unit);
  }

  void durations() const { with<int64_t>(write_duration, type_.unit); }

  void dates() const {
    each<int32_t>([](int32_t days, char* out) { return write_date(days, out); });
  }

  void dates_in_millis() const {
    constexpr int64_t kPerDay = kSecondsPerDay * 1000;
    each<int64_t>([](int64_t value, char* out) {
      return value % kPerDay == 0 ? write_date(value / kPerDay, out)
                                  : write_timestamp(value, TimeUnit::Milli, out);
    });
  }

  void timestamps() const {
    each<int64_t>([unit = type_.unit, zoned = !type_.zone.empty()](int64_t value, char* out) {
      out = write_timestamp(value, unit, out);
      *out = 'Z';
      return out + static_cast<size_t>(zoned);
    });
  }

  void others() const {
    if (type_.id != TypeId::Null) throw InvalidArgument(type_.to_string() + " has no short text");
  }

 private:
  template <typename T, typename Write>
  [[gnu::flatten]] void each(Write write) const {
    const T* value = column_.values.as<T>() + begin_;
    for (ShortText& text : texts_) {
      text.size = static_cast<uint8_t>(write(*value++, text.chars.data()) - text.chars.data());
    }
  }

  template <typename T, typename Write, typename Argument>
  void with(Write write, Argument argument) const {
    each<T>([=](T value, char* out) { return write(value, argument, out); });
  }

  const Type& type_;
  const Column& column_;
  size_t begin_;
  std::span<ShortText> texts_;
};

}  // namespace

void format_values(const Type& type, const Column& column, size_t begin, std::span<ShortText> out) {
  by_type(type, Formatter(type, column, begin, out));
}

std::string format_value(const Type& type, const Column& column, size_t row) {
  if (column.is_null(row)) return "null";
  if (type.is_nested()) return std::string(format_json({.type = type}, column, row, 1).text(0));
  if (type.id == TypeId::String) return std::string(column.text(row));
  if (type.id == TypeId::Bytes) return escaped(column.text(row));
  if (type.id == TypeId::FixedBytes) {
    return escaped({column.values.as<char>() + row * type.width(), type.width()});
  }
  ShortText text{};
  format_values(type, column, row, {&text, 1});
  return {text.chars.data(), text.size};
}

}  // namespace zebra
