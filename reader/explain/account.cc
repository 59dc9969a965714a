#include "reader/explain/account.h"

#include <algorithm>

#include "format/predicate/plan_condition.h"
#include "format/scan/bound_columns.h"

namespace zebra {
namespace {

void account_for_groups(const OpenTable& table, const TableScan& scan, TableExplanation& account) {
  std::vector<size_t> columns;
  list_columns(scan.condition, columns);
  for (const StoredNode& node : bind_columns(scan.columns, *table.layout))
    node.list_columns(columns);
  for (const size_t column : columns) {
    const std::string& name =
        table.manifest.definition().groups[table.layout->column(column).group].name;
    if (std::erase(account.groups_skipped, name) != 0) account.groups_read.push_back(name);
  }
}

struct CountedScan {
  ~CountedScan() {
    rows = nullptr;  // Waits for what it was reading ahead.
    const uint64_t rows_skipped =
        counters->rows_in_skipped_stripes + counters->rows_in_skipped_pages;
    account->parts.read += counters->parts;
    account->rows.read += counters->rows - rows_skipped;
    account->rows.skipped_by_statistics += rows_skipped;
    account->stripes_read += counters->stripes - counters->stripes_skipped;
    account->stripes_skipped += counters->stripes_skipped;
    account->pages_read += counters->pages_read;
    account->rows_in_skipped_pages += counters->rows_in_skipped_pages;
    account->bytes_read += counters->bytes_read;
  }

  std::shared_ptr<TableExplanation> account;
  std::shared_ptr<ScanCounters> counters = std::make_shared<ScanCounters>();
  BatchSource rows;
};

}  // namespace

TableExplanation start_account(const OpenTable& table, std::string path) {
  const ClosedTable& manifest = table.manifest;
  TableExplanation account{.path = std::move(path), .rows = {.total = manifest.num_rows()}};
  const std::vector<GroupDefinition>& groups = manifest.definition().groups;
  for (size_t group = 0; group < groups.size(); ++group) {
    (table.layout->is_dropped(group) ? account.groups_dropped : account.groups_skipped)
        .push_back(groups[group].name);
  }
  for (size_t index = 0; index < manifest.num_parts(); ++index) {
    const PartSource part = manifest.part(index);
    if (part.num_rows != 0) ++account.parts.total;
    for (size_t group = 0; group < groups.size(); ++group) {
      if (!table.layout->is_dropped(group)) account.bytes += part.files[group].size;
    }
  }
  return account;
}

void account_for_skipping(const OpenTable& table, const RowRanges& rows, uint64_t Tally::* reason,
                          TableExplanation& account) {
  uint64_t parts = 0;
  uint64_t start = 0;
  for (size_t part = 0; part < table.manifest.num_parts(); ++part) {
    const uint64_t end = start + table.manifest.part_rows(part);
    if (start != end && !within(rows, {start, end}).empty()) ++parts;
    start = end;
  }
  const auto leave = [&](Tally& tally, uint64_t left) {
    tally.*reason += tally.skipped_by_limit() - std::min(left, tally.skipped_by_limit());
  };
  leave(account.parts, parts);
  leave(account.rows, count_rows(rows));
}

BatchSource scan_on_account(std::shared_ptr<const OpenTable> table, TableScan scan,
                            const Options& options, std::shared_ptr<TableExplanation> account) {
  account_for_groups(*table, scan, *account);
  const auto counted = std::make_shared<CountedScan>();
  counted->account = std::move(account);
  scan.counters = counted->counters;
  counted->rows = scan_table(std::move(table), std::move(scan), options);
  return [counted] { return counted->rows(); };
}

}  // namespace zebra
