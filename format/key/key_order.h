#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "format/key/comparators.h"
#include "format/scan/row_range.h"
#include "zebra/batch.h"
#include "zebra/key.h"
#include "zebra/sort.h"

namespace zebra {

// What is looked for in one sort column. It need not be a value that the column can hold.
struct KeyValue {
  bool is_null = false;
  Int128 ordinal = 0;  // See `key_ordinal`.
  std::string text;
};

// For the first sort columns, or all.
using KeyValues = std::vector<KeyValue>;

// The place before the rows whose keys start with `values` or, with `after`, behind them.
struct KeyBound {
  KeyValues values;
  bool after = false;
};

// An ordinal (ordinal.h) made the same for values that are one key: -0 becomes 0, and each NaN the
// greatest.
Int128 key_ordinal(const Type& type, Int128 ordinal);

// Of a float type. Its complement is that of -inf.
int64_t infinity_ordinal(const Type& type);

// Requires an ordinal that a value of `type` has.
Value value_of_ordinal(const Type& type, Int128 ordinal);

// The order of a table's keys, for searching it. Thread-safe. Columns are in their stored form.
// Whatever compares text throws InvalidArgument if this process lacks the comparator.
class KeyOrder {
 public:
  struct Term {
    size_t column = 0;  // Position in the schema.
    Field field;
    bool descending = false;
    Type stored_type;
  };

  // The version column is no part of a key.
  KeyOrder(const Schema& schema, const SortInfo& sort);

  const std::vector<Term>& terms() const { return terms_; }
  ByteOrder byte_order() const { return byte_order_; }
  const NamedComparator& comparator() const;

  // Throws InvalidArgument if there are too many values, or one is of the wrong kind.
  KeyValues bind(Row values) const;

  KeyValue value_at(size_t term, const Column& column, size_t row) const;
  Key to_key(const KeyValues& values) const;

  // Less than, equal to or more than 0, as the first stands to the second.
  int compare(size_t term, const Column& column, size_t row, const KeyValue& value) const;
  int compare(const KeyValues& a, const KeyValues& b) const;  // As far as both go.

  // Of `rows`, which are in order, those that equal `value`; if none does, the place for it.
  RowRange narrow(size_t term, const Column& column, RowRange rows, const KeyValue& value) const;

 private:
  int compare_texts(std::string_view a, std::string_view b) const;

  std::vector<Term> terms_;
  std::string comparator_name_;
  const NamedComparator* comparator_;  // Null if it was not registered in time.
  ByteOrder byte_order_;
};

}  // namespace zebra
