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

#include "rows.h"
#include "zebra/writer.h"

namespace zebra {
namespace {

void write_zebra(const Rows& rows, const std::string& path) {
  Schema schema = rows.schema;
  schema.fields.push_back({"key", {TypeId::Int64}});
  BasicTable::Writer writer(path, schema, "", "key", "memcmp");
  TableInserter inserter = writer.get_inserter("part-0");
  std::vector<Value> values(schema.fields.size());
  rows.for_each([&](int64_t key, const Batch& batch, size_t row) {
    for (size_t i = 0; i < batch.columns.size(); ++i) {
      // Made in place, as in `insert({...})`. A copy would wait for the stores that made it.
      new (&values[i]) Value(value_at(schema.fields[i].type, batch.columns[i], row));
    }
    values.back() = key;
    inserter.insert(values);
  });
  inserter.close();
  writer.close();
}

// Calls `visit(key, value)`.
template <typename Visit>
void for_each_record(const Rows& rows, const Visit& visit) {
  Records records(rows.schema);
  rows.for_each([&](int64_t key, const Batch& batch, size_t row) {
    const uint64_t big_endian = __builtin_bswap64(key);
    visit(rocksdb::Slice(reinterpret_cast<const char*>(&big_endian), sizeof big_endian),
          records.of(batch, row));
  });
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
