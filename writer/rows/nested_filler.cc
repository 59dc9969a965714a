#include "format/base/bits.h"
#include "format/column/rows.h"
#include "format/column/text_column.h"
#include "writer/rows/column_filler.h"

// The part of ColumnFiller that writes records, lists and maps. Their children grow as needed.

namespace zebra {

void ColumnFiller::put_child(Column& column, size_t row, const Value& value) const {
  make_room(column, row + 1);
  put_bit(column.validity.data(), row, true);  // A refused row may have left a null here.
  put(column, row, value);
}

size_t ColumnFiller::add_items(Column& column, size_t row, size_t count, const Value& value) const {
  const Type& type = field_->type;
  const size_t first = first_child_row(type, column, row);
  if (count > kMaxColumnText - first) refuse(value, ": it is too long");
  if (type.has_item_offsets()) {
    column.offsets.as<uint32_t>()[row + 1] = static_cast<uint32_t>(first + count);
  } else if (count != static_cast<size_t>(type.size)) {
    refuse(value);
  }
  return first;
}

void ColumnFiller::put_record(Column& column, size_t row, const Value& value) const {
  if (value.kind() != Value::Kind::Record || value.items().size() != children_.size()) {
    return put_null(column, row, value);
  }
  for (size_t i = 0; i < children_.size(); ++i) {
    children_[i].put_child(column.children[i], row, value.items()[i]);
  }
}

void ColumnFiller::put_list(Column& column, size_t row, const Value& value) const {
  if (value.kind() != Value::Kind::List) return put_null(column, row, value);
  size_t at = add_items(column, row, value.items().size(), value);
  for (const Value& item : value.items()) children_[0].put_child(column.children[0], at++, item);
}

void ColumnFiller::put_map(Column& column, size_t row, const Value& value) const {
  if (value.kind() != Value::Kind::Map) return put_null(column, row, value);
  size_t at = add_items(column, row, value.entries().size(), value);
  for (const Value::Entry& entry : value.entries()) {
    children_[0].put_child(column.children[0], at++, Value::record({entry.key, entry.value}));
  }
}

}  // namespace zebra
