#include "writer/rows/value_reader.h"

#include "format/base/ordinal.h"
#include "format/column/rows.h"
#include "format/schema/nested.h"

namespace zebra {

Value ValueReader::at(const Type& type, const Column& column, size_t row) {
  if (column.is_null(row)) return {};
  if (type.has_text_offsets()) return column.text(row);
  if (type.is_nested()) return nested_at(type, column, row);
  switch (type.id) {
    case TypeId::Bool:
      return column.bool_value(row);
    case TypeId::Float16:
      return static_cast<double>(column.value<_Float16>(row));
    case TypeId::Float:
      return column.value<float>(row);
    case TypeId::Double:
      return column.value<double>(row);
    case TypeId::Decimal:
      return Decimal{ordinal_at(type, column, row), type.scale};
    case TypeId::FixedBytes:
      return std::string_view(column.values.as<char>() + row * type.width(), type.width());
    case TypeId::UInt64:
      return column.value<uint64_t>(row);
    default:
      return static_cast<int64_t>(ordinal_at(type, column, row));
  }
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
