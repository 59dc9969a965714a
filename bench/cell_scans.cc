// Zebra's side of hbase_scans.py.
//
//   cell_scans TABLE
//
// Each line of input holds three fields, split by tabs: `scan` or `rescan` and a filter, or `get`
// and a file of keys; then `time` or `check`. The answer is the seconds taken, and a sum over all
// cells: of the sizes of their values, or for `check` of their checksums. `scan` opens the table
// anew, and the others share one Reader.

#include <zlib.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <iterator>

#include "zebra/filter.h"
#include "zebra/reader.h"
#include "zebra/scanner.h"

namespace zebra {
namespace {

uint64_t checksum(const Cell& cell) {
  uLong crc = 0;
  for (const std::string_view bytes : {cell.row, cell.family, cell.qualifier, cell.value}) {
    if (bytes.empty()) continue;
    crc = crc32_z(crc, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  }
  return crc;
}

uint64_t sum_of(const Result& result, bool check) {
  uint64_t sum = 0;
  for (const Cell& cell : result.cells) sum += check ? checksum(cell) : cell.value.size();
  return sum;
}

uint64_t scan(const BasicTable::Reader& reader, const std::string& filter, bool check) {
  Scan scan;
  if (!filter.empty()) scan.filter = parse_filter(filter);
  Scanner scanner = reader.scanner(scan);
  uint64_t sum = 0;
  while (const Result* result = scanner.next()) sum += sum_of(*result, check);
  return sum;
}

uint64_t get(const BasicTable::Reader& reader, const std::vector<std::string>& keys, bool check) {
  uint64_t sum = 0;
  for (const std::string& key : keys) {
    for (const Result& result : reader.get_cells(Key::from_bytes(key)))
      sum += sum_of(result, check);
  }
  return sum;
}

void serve(const std::string& table) {
  const BasicTable::Reader reader(table);
  std::string verb;
  std::string argument;
  std::string mode;
  while (getline(std::cin, verb, '\t') && getline(std::cin, argument, '\t') &&
         getline(std::cin, mode)) {
    std::vector<std::string> keys;
    if (verb == "get") {
      std::ifstream file(argument);
      keys.assign(std::istream_iterator<std::string>(file), {});
    }
    const bool check = mode == "check";
    const auto start = std::chrono::steady_clock::now();
    const uint64_t sum = verb == "get"      ? get(reader, keys, check)
                         : verb == "rescan" ? scan(reader, argument, check)
                                            : scan(BasicTable::Reader(table), argument, check);
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    std::cout << seconds.count() << ' ' << sum << '\n' << std::flush;
  }
}

}  // namespace
}  // namespace zebra

int main(int count, char** arguments) {
  if (count != 2) return 2;
  zebra::serve(arguments[1]);
}
