#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "zebra/schema.h"

namespace zebra {

// The number `unscaled` / 10^`scale`.
struct Decimal {
  Int128 unscaled = 0;
  int scale = 0;
};

// One field of a row on its way into a table. It does not own its text.
//
// A number fits any numeric column that holds it exactly, but a real never fits an integer or a
// decimal. Text fits string (if it is UTF-8) and bytes. A date, time, timestamp or duration is
// given as an integer, in the unit of its column.
class Value {
 public:
  enum class Kind : uint8_t { Null, Bool, Integer, Real, Decimal, Text };

  Value() : number_(0) {}
  Value(std::nullptr_t) : Value() {}
  Value(std::nullopt_t) : Value() {}
  template <std::integral T>
  Value(T value) : number_(value), kind_(std::same_as<T, bool> ? Kind::Bool : Kind::Integer) {}
  Value(double value) : real_(value), kind_(Kind::Real) {}
  Value(Decimal value) : number_(value.unscaled), scale_(value.scale), kind_(Kind::Decimal) {}
  Value(std::string_view value) : text_(value), kind_(Kind::Text) {}
  Value(const std::string& value) : Value(std::string_view(value)) {}
  Value(const char* value) : Value(value == nullptr ? Value() : Value(std::string_view(value))) {}
  template <typename T>
  Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value()) {}

  Kind kind() const { return kind_; }
  bool is_null() const { return kind_ == Kind::Null; }

  // Each requires the kind of its name.
  bool boolean() const { return number_ != 0; }
  Int128 integer() const { return number_; }
  double real() const { return real_; }
  Decimal decimal() const { return {number_, scale_}; }
  std::string_view text() const { return text_; }

 private:
  union {
    Int128 number_;
    double real_;
    std::string_view text_;
  };
  int scale_ = 0;
  Kind kind_ = Kind::Null;
};

// A value for each column, in schema order.
using Row = std::span<const Value>;

}  // namespace zebra
