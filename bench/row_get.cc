// Gets whole rows by random keys, on one thread, from a sorted table and from RocksDB.
//
//   row_get build none|lz4 TABLE DATABASE
//   row_get time TABLE PRESENT ABSENT REPEATS [DATABASE...]
//
// PRESENT and ABSENT are tables of keys in random order. Each store has a cache of Zebra's default
// budget. `time` prints a line for each timing: the store's position, the case, and seconds a get.
// Zebra decodes every column; RocksDB only finds the record, and does not copy it.

#include <rocksdb/cache.h>
#include <rocksdb/db.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/sst_file_writer.h>
#include <rocksdb/table.h>

#include <chrono>
#include <iostream>

#include "rows.h"

namespace zebra {
namespace {

constexpr size_t kFirstTouches = 1000;
constexpr size_t kChecked = 2000;

// Its order as bytes is that of the values, none of which is null or negative.
std::string rocks_key(const std::vector<Value>& values) {
  std::string key;
  for (const Value& value : values) {
    if (value.kind() == Value::Kind::Text) {
      key.append(value.text()) += '\0';
    } else {
      const uint64_t big_endian = __builtin_bswap64(static_cast<uint64_t>(value.integer()));
      key.append(reinterpret_cast<const char*>(&big_endian), sizeof big_endian);
    }
  }
  return key;
}

struct Keys {
  explicit Keys(const std::string& path) {
    const Rows rows = load(path);
    std::vector<Value> values(rows.schema.fields.size());
    rows.for_each([&](int64_t, const Batch& batch, size_t row) {
      for (size_t i = 0; i < values.size(); ++i)
        values[i] = value_at(rows.schema.fields[i].type, batch.columns[i], row);
      typed.emplace_back(values);
      bytes.push_back(rocks_key(values));
    });
  }

  std::vector<Key> typed;
  std::vector<std::string> bytes;
};

rocksdb::Options rocks_options() {
  rocksdb::BlockBasedTableOptions table;
  table.block_cache = rocksdb::NewLRUCache(Options().memory_budget);
  table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
  table.data_block_index_type = rocksdb::BlockBasedTableOptions::kDataBlockBinaryAndHash;
  table.checksum = rocksdb::kXXH3;
  rocksdb::Options options;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  options.create_if_missing = true;
  return options;
}

// One sorted file, which is what a full compaction leaves.
void build(bool lz4, const std::string& table, const std::string& folder) {
  rocksdb::Options options = rocks_options();
  options.compression = lz4 ? rocksdb::kLZ4Compression : rocksdb::kNoCompression;
  rocksdb::DB* opened = nullptr;
  check(rocksdb::DB::Open(options, folder, &opened));
  const std::unique_ptr<rocksdb::DB> database(opened);
  rocksdb::SstFileWriter writer(rocksdb::EnvOptions(), options, nullptr,
                                /*invalidate_page_cache=*/false);
  check(writer.Open(folder + "/rows"));
  const BasicTable::Reader reader(table);
  const Schema& schema = reader.schema();
  std::vector<size_t> key_columns;
  for (const SortColumn& column : reader.sort_info()->columns)
    key_columns.push_back(schema.index_of(column.name));
  std::vector<Value> key(key_columns.size());
  Records records(schema);
  for (BatchStream stream = reader.read(); const std::optional<Batch> batch = stream.next();) {
    for (size_t row = 0; row < batch->num_rows; ++row) {
      for (size_t i = 0; i < key.size(); ++i) {
        key[i] = value_at(schema.fields[key_columns[i]].type, batch->columns[key_columns[i]], row);
      }
      check(writer.Put(rocks_key(key), records.of(*batch, row)));
    }
  }
  check(writer.Finish());
  check(database->IngestExternalFile({folder + "/rows"}, {.move_files = true}));
}

class ZebraStore {
 public:
  explicit ZebraStore(const std::string& table)
      : lookup_(BasicTable::Reader(table).lookup()), records_(lookup_.schema()) {}

  size_t get(const Keys& keys, size_t i) {
    lookup_.get(keys.typed[i], rows_);
    return rows_.num_rows;
  }

  rocksdb::Slice record() { return records_.of(rows_, 0); }

 private:
  Lookup lookup_;
  Records records_;
  Batch rows_;
};

class RocksStore {
 public:
  explicit RocksStore(const std::string& folder) {
    rocksdb::DB* opened = nullptr;
    check(rocksdb::DB::OpenForReadOnly(rocks_options(), folder, &opened));
    database_.reset(opened);
  }

  size_t get(const Keys& keys, size_t i) {
    value_.Reset();
    return database_->Get(options_, database_->DefaultColumnFamily(), keys.bytes[i], &value_).ok();
  }

  rocksdb::Slice record() const { return value_; }

 private:
  std::unique_ptr<rocksdb::DB> database_;
  rocksdb::ReadOptions options_;
  rocksdb::PinnableSlice value_;
};

template <typename Store>
double time_gets(Store& store, const Keys& keys, size_t begin, size_t end, size_t rows_each) {
  size_t rows = 0;
  const auto start = std::chrono::steady_clock::now();
  for (size_t i = begin; i < end; ++i) rows += store.get(keys, i);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  if (rows != (end - begin) * rows_each) throw Error("a store found the wrong number of rows");
  return taken.count() / static_cast<double>(end - begin);
}

// The first half of the present keys fills the caches. No key is timed twice in one store.
void time_all(const std::string& table, const Keys& present, const Keys& absent, size_t repeats,
              const std::vector<std::string>& folders) {
  std::optional<ZebraStore> zebra;
  std::vector<std::optional<RocksStore>> peers(folders.size());
  const auto time_each = [&](const char* name, const Keys& keys, size_t begin, size_t end) {
    const size_t rows_each = &keys == &present ? 1 : 0;
    std::cout << "0 " << name << ' ' << time_gets(*zebra, keys, begin, end, rows_each) << '\n';
    for (size_t i = 0; i < peers.size(); ++i) {
      std::cout << i + 1 << ' ' << name << ' ' << time_gets(*peers[i], keys, begin, end, rows_each)
                << '\n';
    }
  };
  const size_t half = present.typed.size() / 2;
  for (size_t turn = 0; turn < repeats; ++turn) {
    zebra.emplace(table);
    for (size_t i = 0; i < peers.size(); ++i) peers[i].emplace(folders[i]);
    time_each("first", present, 0, std::min(kFirstTouches, half));
  }
  time_each("filling", present, 0, half);
  for (size_t turn = 0; turn < repeats; ++turn) {
    time_each("present", present, half + turn * half / repeats, half + (turn + 1) * half / repeats);
    time_each("absent", absent, turn * absent.typed.size() / repeats,
              (turn + 1) * absent.typed.size() / repeats);
  }
  for (size_t i = 0; i < std::min(kChecked, half); ++i) {
    zebra->get(present, i);
    for (std::optional<RocksStore>& peer : peers) {
      if (peer->get(present, i) != 1 || peer->record() != zebra->record())
        throw Error("the rows differ");
    }
  }
}

void run(const std::vector<std::string>& words) {
  if (words.size() == 4 && words[0] == "build") return build(words[1] == "lz4", words[2], words[3]);
  if (words.size() < 5 || words[0] != "time") throw Error("usage: see the top of bench/row_get.cc");
  time_all(words[1], Keys(words[2]), Keys(words[3]), std::stoul(words[4]),
           {words.begin() + 5, words.end()});
}

}  // namespace
}  // namespace zebra

int main(int argc, char** argv) {
  try {
    zebra::run({argv + 1, argv + argc});
  } catch (const zebra::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
