#pragma once

#include <rocksdb/slice.h>
#include <rocksdb/status.h>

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
      throw Error("the benchmark does not take the type " + type.to_string());
  }
}

// A record has each field's bytes behind a one-byte length or null mark.
class Records {
 public:
  explicit Records(const Schema& schema) {
    for (const Field& field : schema.fields) widths_.push_back(field.type.width());
  }

  // It lasts until the next call.
  rocksdb::Slice of(const Batch& batch, size_t row) {
    record_.resize(0);
    for (size_t i = 0; i < widths_.size(); ++i) {
      const Column& column = batch.columns[i];
      const std::string_view bytes =
          widths_[i] == 0
              ? column.text(row)
              : std::string_view(column.values.as<char>() + row * widths_[i], widths_[i]);
      record_.push(static_cast<uint8_t>(column.is_null(row) ? 0xFF : bytes.size()));
      if (!column.is_null(row)) record_.append(bytes.data(), bytes.size());
    }
    return {record_.as<char>(), record_.size()};
  }

 private:
  std::vector<size_t> widths_;
  Buffer record_;
};

inline void check(const rocksdb::Status& status) {
  if (!status.ok()) throw Error(status.ToString());
}

}  // namespace zebra
