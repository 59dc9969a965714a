// The part of HBase's Thrift1 protocol that reads. Only the names of calls and the numbers and
// types of fields travel, and fields that are not declared here, such as attributes, are skipped.

namespace cpp zebra.thrift

struct Value {
  1: binary bytes
  2: i64 timestamp
}

struct NamedValue {
  1: binary column
  2: Value value
}

// It has one of the two.
struct Row {
  1: binary key
  2: optional map<binary, Value> by_column
  3: optional list<NamedValue> in_order
}

struct Family {
  1: binary name
  2: i32 versions
  3: string compression
  4: bool in_memory = false
  5: string bloom_filter = "NONE"
  6: i32 bloom_filter_bits = 0
  7: i32 bloom_filter_hashes = 0
  8: bool block_cache = true
  9: i32 seconds_to_live = 2147483647
}

struct Region {
  1: binary start
  2: binary stop
  3: i64 id
  4: binary name
  5: i8 version = 1
  6: binary host
  7: i32 port
}

struct ScanRequest {
  1: optional binary start
  2: optional binary stop
  3: optional i64 before
  4: optional list<binary> columns
  6: optional binary filter
  7: optional i32 batch
  8: optional bool in_order
  9: optional bool backwards
}

exception IOError {
  1: string message
}

exception IllegalArgument {
  1: string message
}

service Hbase {
  list<binary> getTableNames() throws (1: IOError io)
  bool isTableEnabled(1: binary table) throws (1: IOError io)
  map<binary, Family> getColumnDescriptors(1: binary table) throws (1: IOError io)
  list<Region> getTableRegions(1: binary table) throws (1: IOError io)

  list<Value> get(1: binary table, 2: binary key, 3: binary column) throws (1: IOError io)
  list<Value> getVer(1: binary table, 2: binary key, 3: binary column, 4: i32 versions)
      throws (1: IOError io)
  list<Value> getVerTs(1: binary table, 2: binary key, 3: binary column, 4: i64 before,
                       5: i32 versions) throws (1: IOError io)

  list<Row> getRow(1: binary table, 2: binary key) throws (1: IOError io)
  list<Row> getRowTs(1: binary table, 2: binary key, 3: i64 before) throws (1: IOError io)
  list<Row> getRowWithColumns(1: binary table, 2: binary key, 3: list<binary> columns)
      throws (1: IOError io)
  list<Row> getRowWithColumnsTs(1: binary table, 2: binary key, 3: list<binary> columns,
                                4: i64 before) throws (1: IOError io)
  list<Row> getRows(1: binary table, 2: list<binary> keys) throws (1: IOError io)
  list<Row> getRowsTs(1: binary table, 2: list<binary> keys, 3: i64 before) throws (1: IOError io)
  list<Row> getRowsWithColumns(1: binary table, 2: list<binary> keys, 3: list<binary> columns)
      throws (1: IOError io)
  list<Row> getRowsWithColumnsTs(1: binary table, 2: list<binary> keys, 3: list<binary> columns,
                                 4: i64 before) throws (1: IOError io)

  i32 scannerOpenWithScan(1: binary table, 2: ScanRequest request) throws (1: IOError io)
  i32 scannerOpen(1: binary table, 2: binary start, 3: list<binary> columns) throws (1: IOError io)
  i32 scannerOpenTs(1: binary table, 2: binary start, 3: list<binary> columns, 4: i64 before)
      throws (1: IOError io)
  i32 scannerOpenWithStop(1: binary table, 2: binary start, 3: binary stop,
                          4: list<binary> columns) throws (1: IOError io)
  i32 scannerOpenWithStopTs(1: binary table, 2: binary start, 3: binary stop,
                            4: list<binary> columns, 5: i64 before) throws (1: IOError io)
  i32 scannerOpenWithPrefix(1: binary table, 2: binary prefix, 3: list<binary> columns)
      throws (1: IOError io)
  list<Row> scannerGet(1: i32 id) throws (1: IOError io, 2: IllegalArgument illegal)
  list<Row> scannerGetList(1: i32 id, 2: i32 count)
      throws (1: IOError io, 2: IllegalArgument illegal)
  void scannerClose(1: i32 id) throws (1: IOError io, 2: IllegalArgument illegal)
}
