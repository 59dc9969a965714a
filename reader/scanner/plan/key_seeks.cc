#include "reader/scanner/plan/key_seeks.h"

#include <algorithm>

#include "format/base/after_prefix.h"
#include "format/key/row_key.h"
#include "reader/keys/key_index.h"
#include "reader/keys/key_ranges.h"
#include "reader/keys/row_fetcher.h"
#include "reader/scanner/cell_table.h"

namespace zebra {
namespace {

// A seek costs about as much as testing so many keys. After a few for free, seeks must pay their
// way, and there are never so many that the first row is long in coming.
constexpr uint64_t kRowsPerSeek = 512;
constexpr uint64_t kFreeSeeks = 32;
constexpr uint64_t kMostSeeks = 1 << 15;

const FuzzyRowFilter* fuzzy_term(const Predicate& row) {
  if (row.kind == Predicate::Kind::Key) return row.bytes->fuzzy;
  for (size_t i = 0; row.kind == Predicate::Kind::All && i < row.terms.size(); ++i) {
    if (const FuzzyRowFilter* fuzzy = fuzzy_term(row.terms[i])) return fuzzy;
  }
  return nullptr;
}

// Goes from one run of matching keys to the next, for as long as that is quicker than testing.
RowRanges skip_through(const OpenUnion& source, size_t table, const FuzzyRowFilter& filter,
                       const RowRanges& rows) {
  size_t fixed_length = 0;
  for (const FuzzyRowFilter::Pattern& pattern : filter.patterns) {
    fixed_length = std::max(fixed_length, pattern.mask.find_last_of('\0') + 1);
  }
  const CellTable& cells = cell_table(source);
  const KeyOrder& order = *cells.key_order;
  const KeyIndex index(*source.tables[table]);
  const RowFetcher fetcher(source, table, cells.key_columns);
  Batch fetched;
  RowRanges found;
  uint64_t seeks = 0;
  uint64_t skipped = 0;
  for (auto [row, end] : rows) {
    for (; row < end && seeks < std::min(kMostSeeks, kFreeSeeks + skipped / kRowsPerSeek);
         ++seeks) {
      fetcher.fetch(std::array{RowRange{row, row + 1}}, fetched);
      const std::string key(cells.row_keys(fetched).text(0));
      const bool matches = filter.matches(key);
      const std::optional<std::string> target =
          matches ? after_prefix(key.substr(0, fixed_length)) : filter.next_key(key, false);
      const uint64_t next =
          target ? std::clamp(index.find(place_bytes(order, *target, false)), row + 1, end) : end;
      if (matches) found.push_back({row, next});
      skipped += matches ? 0 : next - row;
      row = next;
    }
    if (row < end) found.push_back({row, end});
  }
  return found;
}

}  // namespace

std::vector<RowRanges> seek_keys(const OpenUnion& source, const Predicate& row) {
  std::vector<RowRanges> tables(source.tables.size());
  for (const auto& [low, high] : row.ranges_of(Predicate::Kind::Key)) {
    const std::vector<RowRanges> found = rows_in_byte_range(source, low, high);
    for (size_t i = 0; i < tables.size(); ++i) {
      tables[i].insert(tables[i].end(), found[i].begin(), found[i].end());
    }
  }
  const FuzzyRowFilter* fuzzy = fuzzy_term(row);
  if (fuzzy == nullptr || !source.sort()) return tables;
  for (size_t i = 0; i < tables.size(); ++i) {
    tables[i] = skip_through(source, i, *fuzzy, tables[i]);
  }
  return tables;
}

}  // namespace zebra
