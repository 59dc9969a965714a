#pragma once

#include <rocksdb/slice.h>
#include <rocksdb/status.h>

#include <algorithm>

#include "zebra/column_value.h"
#include "zebra/error.h"
#include "zebra/reader.h"

// A table's rows in memory, as Zebra and RocksDB take them.

namespace zebra {

struct Rows {
  Schema schema;
  std::vector<Batch> batches;

  // Calls `visit(key, batch, row)`.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    int64_t key = 0;
    for (const Batch& batch : batches) {
      for (size_t row = 0; row < batch.num_rows; ++row) visit(key++, batch, row);
    }
  }
};

inline Rows load(const std::string& path) {
  BatchStream stream = BasicTable::Reader(path).read();
  Rows rows{stream.schema(), {}};
  while (std::optional<Batch> batch = stream.next()) rows.batches.push_back(std::move(*batch));
  return rows;
}

// The usual types are inline, as they would be in a program that has its rows at hand.
inline Value value_at(const Type& type, const Column& column, size_t row) {
  if (column.is_null(row)) return nullptr;
  switch (type.id) {
    case TypeId::Int32:
    case TypeId::Date:
      return column.value<int32_t>(row);
    case TypeId::Int64:
    case TypeId::Timestamp:
      return column.value<int64_t>(row);
    case TypeId::Double:
      return column.value<double>(row);
    case TypeId::Decimal:
      return Decimal{column.value<Int128>(row), type.scale};
    case TypeId::String:
      return column.text(row);
    default:
      return scalar_at(type, column, row);
  }
}

// A record has each field's bytes behind their length, which is one byte if they are few.
class Records {
 public:
  explicit Records(const Schema& schema) {
    for (const Field& field : schema.fields) {
      widths_.push_back(field.type.id == TypeId::Bool ? kBool : field.type.width());
    }
  }

  // It lasts until the next call.
  rocksdb::Slice of(const Batch& batch, size_t row) {
    record_.resize(0);
    for (size_t i = 0; i < widths_.size(); ++i) {
      const Column& column = batch.columns[i];
      const size_t width = widths_[i];
      if (column.is_null(row)) {
        record_.push(kNull);
      } else if (width == kBool) {
        record_.push(static_cast<uint8_t>(column.bool_value(row)));
      } else {
        add(width == 0 ? column.text(row)
                       : std::string_view(column.values.as<char>() + row * width, width));
      }
    }
    return {record_.as<char>(), record_.size()};
  }

 private:
  static constexpr size_t kBool = SIZE_MAX;
  static constexpr uint8_t kLong = 0xFE;
  static constexpr uint8_t kNull = 0xFF;

  void add(std::string_view bytes) {
    record_.push(static_cast<uint8_t>(std::min<size_t>(bytes.size(), kLong)));
    if (bytes.size() >= kLong) record_.push(static_cast<uint32_t>(bytes.size()));
    record_.append(bytes.data(), bytes.size());
  }

  std::vector<size_t> widths_;
  Buffer record_;
};

inline void check(const rocksdb::Status& status) {
  if (!status.ok()) throw Error(status.ToString());
}

}  // namespace zebra
