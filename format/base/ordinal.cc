#include "format/base/ordinal.h"

namespace zebra {

Int128 ordinal_at(const Type& type, const Column& column, size_t row) {
  if (type.id == TypeId::Bool) return column.bool_value(row) ? 1 : 0;
  return with_value_type(type, [&]<typename T>(T) -> Int128 {
    const T value = column.value<T>(row);
    return is_float(type) ? flip_float_bits(value) : value;
  });
}

}  // namespace zebra
