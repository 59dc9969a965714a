#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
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

// One field of a row on its way into a table. It does not own its text or its items.
//
// A number fits any numeric column that holds it exactly, but a real never fits an integer or a
// decimal. Text fits string (if it is UTF-8) and bytes. A date, time, timestamp or duration is
// given as an integer, in the unit of its column. The same holds within nested values:
//
//   inserter.insert({7, Value::record({1.5, 2.5}), Value::list({1, 2}), Value::map({{"a", 1}})});
class Value {
 public:
  enum class Kind : uint8_t { Null, Bool, Integer, Real, Decimal, Text, Record, List, Map };
  struct Entry;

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

  // A value for each field, in order.
  static Value record(std::span<const Value> fields) { return {Kind::Record, fields}; }
  static Value record(std::initializer_list<Value> fields) { return {Kind::Record, fields}; }

  // For a list, a fixed-size list or a collection.
  static Value list(std::span<const Value> items) { return {Kind::List, items}; }
  static Value list(std::initializer_list<Value> items) { return {Kind::List, items}; }

  static Value map(std::span<const Entry> entries);
  static Value map(std::initializer_list<Entry> entries);

  Kind kind() const { return kind_; }
  bool is_null() const { return kind_ == Kind::Null; }

  // Each requires the kind of its name.
  bool boolean() const { return number_ != 0; }
  Int128 integer() const { return number_; }
  double real() const { return real_; }
  Decimal decimal() const { return {number_, scale_}; }
  std::string_view text() const { return text_; }
  std::span<const Value> items() const { return parts<Value>(); }  // Of a record too.
  std::span<const Entry> entries() const;

 private:
  struct Parts {
    const void* first;
    size_t count;
  };

  template <typename Range>
  Value(Kind kind, const Range& parts) : parts_{std::data(parts), parts.size()}, kind_(kind) {}

  template <typename T>
  std::span<const T> parts() const {
    return {static_cast<const T*>(parts_.first), parts_.count};
  }

  union {
    Int128 number_;
    double real_;
    std::string_view text_;
    Parts parts_;
  };
  int scale_ = 0;
  Kind kind_ = Kind::Null;
};

struct Value::Entry {
  Value key;
  Value value;
};

inline Value Value::map(std::span<const Entry> entries) { return {Kind::Map, entries}; }
inline Value Value::map(std::initializer_list<Entry> entries) { return {Kind::Map, entries}; }
inline std::span<const Value::Entry> Value::entries() const { return parts<Entry>(); }

// A value for each column, in schema order.
using Row = std::span<const Value>;

}  // namespace zebra
