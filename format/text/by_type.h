#pragma once

#include <cstdint>

#include "format/text/floats.h"
#include "zebra/schema.h"

namespace zebra {

// Calls the member of `worker` that suits `type`. Its template argument is how a value is held.
template <typename Worker>
auto by_type(const Type& type, Worker&& worker) {
  switch (type.id) {
    case TypeId::Bool:
      return worker.bools();
    case TypeId::Int8:
      return worker.template integers<int8_t>();
    case TypeId::Int16:
      return worker.template integers<int16_t>();
    case TypeId::Int32:
      return worker.template integers<int32_t>();
    case TypeId::Int64:
      return worker.template integers<int64_t>();
    case TypeId::UInt8:
      return worker.template integers<uint8_t>();
    case TypeId::UInt16:
      return worker.template integers<uint16_t>();
    case TypeId::UInt32:
      return worker.template integers<uint32_t>();
    case TypeId::UInt64:
      return worker.template integers<uint64_t>();
    case TypeId::Float16:
      return worker.template floats<Half>();
    case TypeId::Float:
      return worker.template floats<float>();
    case TypeId::Double:
      return worker.template floats<double>();
    case TypeId::Decimal:
      if (type.size == 4) return worker.template decimals<int32_t>();
      if (type.size == 8) return worker.template decimals<int64_t>();
      return worker.template decimals<Int128>();
    case TypeId::Date:
      return type.unit == TimeUnit::Day ? worker.dates() : worker.dates_in_millis();
    case TypeId::Time:
      return type.width() == 4 ? worker.template times<int32_t>()
                               : worker.template times<int64_t>();
    case TypeId::Timestamp:
      return worker.timestamps();
    case TypeId::Duration:
      return worker.durations();
    default:
      return worker.others();
  }
}

}  // namespace zebra
