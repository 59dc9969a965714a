// Copies a table one row at a time, under an ascending 64-bit key, and prints the seconds it took.
// The rows are read into memory first.
//
//   row_insert zebra|none|lz4 SOURCE_TABLE OUTPUT
//
// With `none` and `lz4` the output is an SST file of RocksDB, compressed so and then read back.

#include <rocksdb/sst_file_reader.h>
#include <rocksdb/sst_file_writer.h>

#include <chrono>
#include <iostream>

#include "zebra/reader.h"
#include "zebra/writer.h"

namespace zebra {
namespace {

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

Rows load(const std::string& path) {
  BatchStream stream = BasicTable::Reader(path).read();
  Rows rows{stream.schema(), {}};
  while (std::optional<Batch> batch = stream.next()) rows.batches.push_back(std::move(*batch));
  return rows;
}

Value value_at(const Type& type, const Column& column, size_t row) {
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
      throw Error("row_insert does not take the type " + type.to_string());
  }
}

void write_zebra(const Rows& rows, const std::string& path) {
  Schema schema = rows.schema;
  schema.fields.push_back({"key", {TypeId::Int64}});
  BasicTable::Writer writer(path, schema, "", "key", "memcmp");
  TableInserter inserter = writer.get_inserter("part-0");
  std::vector<Value> values(schema.fields.size());
  rows.for_each([&](int64_t key, const Batch& batch, size_t row) {
    for (size_t i = 0; i < batch.columns.size(); ++i) {
      values[i] = value_at(schema.fields[i].type, batch.columns[i], row);
    }
    values.back() = key;
    inserter.insert(values);
  });
  inserter.close();
  writer.close();
}

// Calls `visit(key, value)`, with a value of each field's bytes behind a one-byte length or null
// mark.
template <typename Visit>
void for_each_record(const Rows& rows, const Visit& visit) {
  std::vector<size_t> widths;
  widths.reserve(rows.schema.fields.size());
  for (const Field& field : rows.schema.fields) widths.push_back(field.type.width());
  Buffer record;
  rows.for_each([&](int64_t key, const Batch& batch, size_t row) {
    record.resize(0);
    for (size_t i = 0; i < widths.size(); ++i) {
      const Column& column = batch.columns[i];
      const std::string_view bytes =
          widths[i] == 0 ? column.text(row)
                         : std::string_view(column.values.as<char>() + row * widths[i], widths[i]);
      record.push(static_cast<uint8_t>(column.is_null(row) ? 0xFF : bytes.size()));
      if (!column.is_null(row)) record.append(bytes.data(), bytes.size());
    }
    const uint64_t big_endian = __builtin_bswap64(key);
    visit(rocksdb::Slice(reinterpret_cast<const char*>(&big_endian), sizeof big_endian),
          rocksdb::Slice(record.as<char>(), record.size()));
  });
}

void check(const rocksdb::Status& status) {
  if (!status.ok()) throw Error(status.ToString());
}

void write_sst(const Rows& rows, const std::string& path, bool lz4) {
  rocksdb::Options options;
  options.compression = lz4 ? rocksdb::kLZ4Compression : rocksdb::kNoCompression;
  rocksdb::SstFileWriter writer(rocksdb::EnvOptions(), options, nullptr,
                                /*invalidate_page_cache=*/false);
  check(writer.Open(path));
  for_each_record(rows,
                  [&](rocksdb::Slice key, rocksdb::Slice value) { check(writer.Put(key, value)); });
  check(writer.Finish());
}

void verify_sst(const Rows& rows, const std::string& path) {
  rocksdb::SstFileReader reader{rocksdb::Options()};
  check(reader.Open(path));
  const std::unique_ptr<rocksdb::Iterator> cursor(reader.NewIterator(rocksdb::ReadOptions()));
  cursor->SeekToFirst();
  for_each_record(rows, [&](rocksdb::Slice key, rocksdb::Slice value) {
    if (!cursor->Valid() || cursor->key() != key || cursor->value() != value) {
      throw Error("the SST file differs from the rows");
    }
    cursor->Next();
  });
}

void run(const std::string& engine, const std::string& source, const std::string& output) {
  const Rows rows = load(source);
  const auto start = std::chrono::steady_clock::now();
  if (engine == "zebra") {
    write_zebra(rows, output);
  } else {
    write_sst(rows, output, engine == "lz4");
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  if (engine != "zebra") verify_sst(rows, output);
  std::cout << taken.count() << '\n';
}

}  // namespace
}  // namespace zebra

int main(int argc, char** argv) {
  try {
    if (argc != 4) throw zebra::Error("usage: row_insert zebra|none|lz4 SOURCE_TABLE OUTPUT");
    zebra::run(argv[1], argv[2], argv[3]);
  } catch (const zebra::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
