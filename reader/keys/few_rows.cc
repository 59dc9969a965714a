#include "reader/keys/few_rows.h"

#include <algorithm>

#include "format/column/reverse.h"
#include "reader/keys/row_fetcher.h"

namespace zebra {
namespace {

constexpr size_t kMostRows = 1024;
constexpr size_t kMostColumns = 64;
constexpr size_t kMostBytes = size_t{1} << 20;

}  // namespace

// Other storage may be far away, where it pays that a scan asks for all of its columns at once.
bool are_few_rows(const OpenTable& table, const TableScan& scan) {
  const uint64_t rows = count_rows(scan.rows);
  return table.layout->keys() && !table.options.storage && rows != 0 && rows <= kMostRows &&
         rows < table.manifest.num_rows() && scan.columns.size() <= kMostColumns;
}

BatchSource fetch_few_rows(std::shared_ptr<const OpenUnion> source, size_t table, TableScan scan,
                           const Options& options) {
  return [source = std::move(source), table, scan = std::move(scan), options,
          rest = BatchSource()]() mutable -> std::optional<Batch> {
    if (rest) return rest();
    try {
      Batch batch;
      RowFetcher(*source, table, scan.columns)
          .fetch(scan.rows, batch, std::min(kMostBytes, options.memory_budget / 2));
      for (size_t i = 0; scan.reversed && i < batch.columns.size(); ++i) {
        reverse_rows(scan.columns[i].field.type, batch.columns[i]);
      }
      rest = [] { return std::nullopt; };
      return batch;
    } catch (const TooMuchText&) {
      rest = scan_table(source->tables[table], std::move(scan), options);
      return rest();
    }
  };
}

}  // namespace zebra
