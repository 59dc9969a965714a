#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "format/base/bytes.h"
#include "zebra/batch.h"
#include "zebra/value.h"

namespace zebra {

// Checks Values against a field and writes them into a Column, row after row. The latest row may be
// written again, which is how a refused row is taken back.
class ColumnFiller {
 public:
  // `field` must outlive the filler. With `round`, a float takes the nearest value that it has.
  ColumnFiller(const Field& field, bool round) : ColumnFiller(field, round, field.name) {}

  // A column with room for `capacity` rows. Its rows can be read as soon as they are put.
  Column start(size_t capacity) const;

  // Throws InvalidArgument, naming the column, if the value does not fit.
  void put(Column& column, size_t row, const Value& value) const {
    if (value.kind() == plain_kind_ && value.decimal().scale == scale_ &&
        value.integer() >= lowest_ && value.integer() <= highest_) {
      put_integer(column, row, value.integer());
    } else {
      (this->*put_other_)(column, row, value);
    }
  }

  // Must follow a `put` of that row that is not kept.
  void take_back(Column& column, size_t row) const;

  // Cuts the column to its first `rows` rows.
  void finish(Column& column, size_t rows) const;

 private:
  ColumnFiller(const Field& field, bool round, std::string path);

  // Whatever the width, the rest spills into later rows or the buffer's slack.
  void put_integer(Column& column, size_t row, Int128 value) const {
    uint8_t* at = column.values.data() + row * width_;
    __builtin_prefetch(at + Buffer::kSlack, 1);  // The hardware cannot follow so many columns.
    store(at, value);
  }

  void put_null(Column& column, size_t row, const Value& value) const;
  void put_bool(Column& column, size_t row, const Value& value) const;
  void put_rescaled(Column& column, size_t row, const Value& value) const;
  template <typename Real>
  void put_real(Column& column, size_t row, const Value& value) const;
  void put_text(Column& column, size_t row, const Value& value) const;
  void put_fixed_bytes(Column& column, size_t row, const Value& value) const;

  // In nested_filler.cc.
  void put_record(Column& column, size_t row, const Value& value) const;
  void put_list(Column& column, size_t row, const Value& value) const;
  void put_map(Column& column, size_t row, const Value& value) const;
  void put_child(Column& column, size_t row, const Value& value) const;
  size_t add_items(Column& column, size_t row, size_t count, const Value& value) const;

  // Writes a null, be the field nullable or not, as the fields of a null record must be.
  void put_nothing(Column& column, size_t row) const;
  // Lets the column take rows up to `end`.
  void make_room(Column& column, size_t end) const {
    if (end > capacity_of(column)) grow(column, std::max(end, 2 * capacity_of(column)));
  }
  void grow(Column& column, size_t capacity) const;
  static size_t capacity_of(const Column& column) { return column.length - 2; }
  [[noreturn]] void refuse(const Value& value, std::string_view why = "") const;

  // What an integer, decimal or temporal column takes without a second look.
  Int128 lowest_ = 1;
  Int128 highest_ = 0;
  int scale_ = 0;
  Value::Kind plain_kind_ = Value::Kind::Integer;

  bool round_;
  size_t width_;
  void (ColumnFiller::*put_other_)(Column&, size_t, const Value&) const;
  const Field* field_;
  std::string path_;  // For messages.
  std::vector<ColumnFiller> children_;
};

}  // namespace zebra
