#include "zebra/column_value.h"

#include "format/base/ordinal.h"

namespace zebra {

Value scalar_at(const Type& type, const Column& column, size_t row) {
  if (column.is_null(row)) return {};
  if (type.has_text_offsets()) return column.text(row);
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

}  // namespace zebra
