#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "zebra/value.h"

namespace zebra {

// A place in a table's order: the values of its first sort columns, or a row key as bytes. Unlike
// a Value, it owns its text.
class Key {
 public:
  Key(std::initializer_list<Value> values) : Key(Row(values)) {}
  explicit Key(Row values);

  // The bytes that the scanner shows as a row's key.
  static Key from_bytes(std::string row_key);

  bool is_bytes() const { return values_.empty(); }
  Row values() const { return values_; }
  std::string_view bytes() const { return *text_; }  // Requires `is_bytes()`.

 private:
  Key() = default;

  std::shared_ptr<const std::string> text_;
  std::vector<Value> values_;
};

}  // namespace zebra
