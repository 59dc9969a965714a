#include "writer/rows/value_reader.h"

#include "format/column/rows.h"
#include "format/schema/nested.h"
#include "zebra/column_value.h"

namespace zebra {

Value ValueReader::at(const Type& type, const Column& column, size_t row) {
  if (!type.is_nested()) return scalar_at(type, column, row);
  return column.is_null(row) ? Value() : nested_at(type, column, row);
}

Value ValueReader::nested_at(const Type& type, const Column& column, size_t row) {
  const size_t first = first_child_row(type, column, row);
  const size_t end = first_child_row(type, column, row + 1);
  if (type.id == TypeId::Map) {
    std::vector<Value::Entry>& entries = entries_.emplace_back();
    const std::vector<Column>& pair = column.children[0].children;
    for (size_t i = first; i < end; ++i) {
      entries.push_back({at(map_key(type).type, pair[0], i), at(map_value(type).type, pair[1], i)});
    }
    return Value::map(entries);
  }
  std::vector<Value>& items = items_.emplace_back();
  for (size_t child = 0; child < type.children.size(); ++child) {
    for (size_t i = first; i < end; ++i) {
      items.push_back(at(type.children[child].type, column.children[child], i));
    }
  }
  return type.id == TypeId::Record ? Value::record(items) : Value::list(items);
}

}  // namespace zebra
