#include <algorithm>
#include <cctype>
#include <optional>

#include "Hbase.h"
#include "tools/serve/gateway.h"
#include "tools/serve/reply.h"
#include "zebra/error.h"
#include "zebra/families.h"
#include "zebra/filters.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

using Bytes = const std::string&;
using List = const std::vector<std::string>&;
using Rows = std::vector<thrift::Row>;
using Values = std::vector<thrift::Value>;

// Every call may answer with an IOError, and clients show its message.
template <typename Work>
auto answer(const Work& work) {
  try {
    return work();
  } catch (const Error& cause) {
    thrift::IOError error;
    error.message = cause.what();
    throw error;  // NOLINT(misc-throw-by-value-catch-by-reference)
  }
}

// "cf" is a family, and "cf:" its empty qualifier.
Scan scan_of(List columns, std::optional<int64_t> before = std::nullopt) {
  Scan scan;
  for (Bytes column : columns) {
    const size_t colon = column.find(':');
    CellSelection& cells = scan.cells.emplace_back(CellSelection{column.substr(0, colon)});
    if (colon != std::string::npos) cells.qualifier = column.substr(colon + 1);
  }
  if (before) scan.time_range = {.to = *before};
  return scan;
}

Scan between(Bytes start, Bytes stop, Scan scan) {
  if (!start.empty()) scan.start = Key::from_bytes(start);
  if (!stop.empty()) scan.stop = Key::from_bytes(stop);
  return scan;
}

Scan scan_of(const thrift::ScanRequest& request) {
  Scan scan =
      request.__isset.before ? scan_of(request.columns, request.before) : scan_of(request.columns);
  scan = between(request.start, request.stop, std::move(scan));
  scan.reversed = request.backwards;
  if (request.batch > 0) scan.batch = request.batch;
  if (request.__isset.filter) scan.filter = parse_filter(request.filter);
  return scan;
}

thrift::Family describe(const Family& group) {
  thrift::Family family;
  family.name = group.name + ':';
  family.versions = group.versions;
  for (const char letter : group.codec) family.compression += std::toupper(letter);
  return family;
}

class Calls final : public thrift::HbaseIf {
 public:
  explicit Calls(Gateway& gateway) : gateway_(gateway) {}
  ~Calls() override { gateway_.scanners.close_all_of(this); }

  void getTableNames(std::vector<std::string>& names) override {
    names = answer([&] { return gateway_.catalog.names(); });
  }

  bool isTableEnabled(Bytes table) override {
    open(table);
    return true;
  }

  void getColumnDescriptors(std::map<std::string, thrift::Family>& families, Bytes table) override {
    for (const Family& group : families_of(open(table)))
      families[group.name + ':'] = describe(group);
  }

  // A table is one region, and an absent table has none.
  void getTableRegions(std::vector<thrift::Region>& regions, Bytes table) override {
    answer([&] {
      try {
        gateway_.catalog.open(table);
      } catch (const InvalidState&) {
        return;
      }
      thrift::Region& region = regions.emplace_back();
      region.name = table + ",,0";
      region.host = gateway_.host;
      region.port = gateway_.port;
    });
  }

  void get(Values& values, Bytes table, Bytes key, Bytes column) override {
    getVer(values, table, key, column, 1);
  }
  void getVer(Values& values, Bytes table, Bytes key, Bytes column, int32_t versions) override {
    get_values(values, table, key, scan_of({column}), versions);
  }
  void getVerTs(Values& values, Bytes table, Bytes key, Bytes column, int64_t before,
                int32_t versions) override {
    get_values(values, table, key, scan_of({column}, before), versions);
  }

  void getRow(Rows& rows, Bytes table, Bytes key) override { get_rows(rows, table, {key}, {}); }
  void getRowTs(Rows& rows, Bytes table, Bytes key, int64_t before) override {
    get_rows(rows, table, {key}, scan_of({}, before));
  }
  void getRowWithColumns(Rows& rows, Bytes table, Bytes key, List columns) override {
    get_rows(rows, table, {key}, scan_of(columns));
  }
  void getRowWithColumnsTs(Rows& rows, Bytes table, Bytes key, List columns,
                           int64_t before) override {
    get_rows(rows, table, {key}, scan_of(columns, before));
  }
  void getRows(Rows& rows, Bytes table, List keys) override { get_rows(rows, table, keys, {}); }
  void getRowsTs(Rows& rows, Bytes table, List keys, int64_t before) override {
    get_rows(rows, table, keys, scan_of({}, before));
  }
  void getRowsWithColumns(Rows& rows, Bytes table, List keys, List columns) override {
    get_rows(rows, table, keys, scan_of(columns));
  }
  void getRowsWithColumnsTs(Rows& rows, Bytes table, List keys, List columns,
                            int64_t before) override {
    get_rows(rows, table, keys, scan_of(columns, before));
  }

  int32_t scannerOpenWithScan(Bytes table, const thrift::ScanRequest& request) override {
    return open_scanner(table, answer([&] { return scan_of(request); }), request.in_order);
  }
  int32_t scannerOpen(Bytes table, Bytes start, List columns) override {
    return scannerOpenWithStop(table, start, "", columns);
  }
  int32_t scannerOpenTs(Bytes table, Bytes start, List columns, int64_t before) override {
    return scannerOpenWithStopTs(table, start, "", columns, before);
  }
  int32_t scannerOpenWithStop(Bytes table, Bytes start, Bytes stop, List columns) override {
    return open_scanner(table, between(start, stop, scan_of(columns)));
  }
  int32_t scannerOpenWithStopTs(Bytes table, Bytes start, Bytes stop, List columns,
                                int64_t before) override {
    return open_scanner(table, between(start, stop, scan_of(columns, before)));
  }
  int32_t scannerOpenWithPrefix(Bytes table, Bytes prefix, List columns) override {
    Scan scan = scan_of(columns);
    scan.filter = make_filter(PrefixFilter{prefix});
    return open_scanner(table, scan);
  }

  void scannerGet(Rows& rows, int32_t id) override { scannerGetList(rows, id, 1); }
  void scannerGetList(Rows& rows, int32_t id, int32_t count) override {
    rows = answer([&] { return gateway_.scanners.fetch(id, count); });
  }
  void scannerClose(int32_t id) override { gateway_.scanners.close(id); }

 private:
  BasicTable::Reader open(Bytes table) {
    return answer([&] { return gateway_.catalog.open(table); });
  }

  void get_values(Values& values, Bytes table, Bytes key, Scan scan, int32_t versions) {
    scan.versions = versions;
    answer([&] {
      Reply reply;
      for (const Result& result : open(table).get_cells(Key::from_bytes(key), scan)) {
        reply.add_values(result, values);
      }
    });
  }

  void get_rows(Rows& rows, Bytes table, List keys, const Scan& scan) {
    const BasicTable::Reader reader = open(table);
    answer([&] {
      Reply reply;
      for (Bytes key : keys) {
        for (const Result& result : reader.get_cells(Key::from_bytes(key), scan)) {
          reply.add_row(result, false, rows);
        }
      }
    });
  }

  int32_t open_scanner(Bytes table, const Scan& scan, bool in_order = false) {
    return answer([&] { return gateway_.scanners.add(open(table).scanner(scan), in_order, this); });
  }

  Gateway& gateway_;
};

}  // namespace

std::shared_ptr<thrift::HbaseIf> make_calls(Gateway& gateway) {
  return std::make_shared<Calls>(gateway);
}

}  // namespace zebra::cli
