#include "reader/keys/union_fetcher.h"

#include <algorithm>
#include <atomic>

#include "format/column/pick_rows.h"
#include "format/key/join_rows.h"
#include "reader/rows/table_scan.h"
#include "zebra/tasks.h"

namespace zebra {
namespace {

// Fewer values than this are read before another thread wakes.
constexpr size_t kLeastValuesInShare = 400;
constexpr size_t kMostRangesInShare = 512;

// From about so many rows of a page on, it is sooner decoded whole than read a value at a time.
constexpr size_t kLeastRowsPerPageScanned = 16;
constexpr size_t kLeastRangesScanned = 1024;

// Rows of one table, by their position in it.
struct Share {
  size_t table;
  RowRanges rows;
};

// `ids` ascend by their beginning, and none lies in two tables.
std::vector<Share> share_out(const OpenUnion& source, const RowRanges& ids, size_t most_ranges) {
  std::vector<Share> shares;
  for (const auto [begin, end] : ids) {
    const size_t table = start_holding(source.first_row_ids, begin);
    if (shares.empty() || shares.back().table != table || shares.back().rows.size() == most_ranges)
      shares.push_back({table});
    shares.back().rows.push_back(
        {begin - source.first_row_ids[table], end - source.first_row_ids[table]});
  }
  return shares;
}

bool are_dense(const RowRanges& ids) {
  size_t pages = 1;
  for (size_t i = 1; i < ids.size(); ++i)
    pages += ids[i].begin / kMaxPageRows != ids[i - 1].begin / kMaxPageRows ? 1 : 0;
  return ids.size() >= std::max(kLeastRangesScanned, kLeastRowsPerPageScanned * pages);
}

// Pages with a codec are always worth keeping: undoing it takes far longer than reading them.
bool asks_for_codec(const OpenUnion& source) {
  return std::ranges::any_of(source.tables, [](const auto& table) {
    return std::ranges::any_of(table->manifest.definition().groups, [](const auto& group) {
      return group.codec != Codec::Auto && group.codec != Codec::None;
    });
  });
}

[[noreturn]] void refuse_size() { throw TooMuchText("the rows do not fit the memory budget"); }

}  // namespace

UnionFetcher::UnionFetcher(const OpenUnion& source, std::vector<Selector> columns)
    : source_(source), columns_(std::move(columns)), schema_(schema_of(columns_)) {
  tables_.reserve(source.tables.size());
  for (size_t table = 0; table < source.tables.size(); ++table)
    tables_.emplace_back(source, table, columns_);
}

Batch UnionFetcher::fetch(std::span<const RowRange> ids, size_t most_bytes) const {
  if (ids.empty()) {
    Batch none;
    tables_[0].fetch({}, none);
    return none;
  }
  std::vector<std::pair<uint64_t, size_t>> order(ids.size());
  for (size_t i = 0; i < ids.size(); ++i) order[i] = {ids[i].begin, i};
  const bool in_order = std::ranges::is_sorted(order);
  if (!in_order) std::ranges::sort(order);

  // Rows that are wanted several times are read once.
  RowRanges distinct;
  std::vector<size_t> firsts(ids.size());  // Among the rows that are read.
  size_t num_read = 0;
  size_t overlaps = 0;
  size_t most_overlaps = 0;
  for (const auto& [begin, i] : order) {
    overlaps = distinct.empty() || distinct.back().end <= begin ? 0 : overlaps + 1;
    most_overlaps = std::max(most_overlaps, overlaps);
    if (overlaps == 0) distinct.push_back({begin, begin});
    uint64_t& end = distinct.back().end;
    firsts[i] = num_read - (end - begin);
    num_read += std::max(end, ids[i].end) - end;
    end = std::max(end, ids[i].end);
  }
  most_bytes /= most_overlaps + 1;
  std::vector<Batch> batches = are_dense(distinct) && !asks_for_codec(source_)
                                   ? scan(distinct, most_bytes)
                                   : look_up(distinct, most_bytes);
  if (in_order && most_overlaps == 0) return join_batches(schema_, std::move(batches));

  std::vector<const Batch*> sources;
  std::vector<RowRef> read;
  read.reserve(num_read);
  for (uint32_t i = 0; i < batches.size(); ++i) {
    sources.push_back(&batches[i]);
    for (uint32_t row = 0; row < batches[i].num_rows; ++row) read.push_back({i, row});
  }
  std::vector<RowRef> picks;
  picks.reserve(ids.size());
  for (size_t i = 0; i < ids.size(); ++i) {
    for (size_t row = 0; row < ids[i].size(); ++row) picks.push_back(read[firsts[i] + row]);
  }
  return pick_rows(schema_, sources, picks);
}

std::vector<Batch> UnionFetcher::look_up(const RowRanges& ids, size_t most_bytes) const {
  const size_t least_ranges = kLeastValuesInShare / (columns_.size() + 1) + 1;
  const std::vector<Share> shares = share_out(
      source_, ids, std::min(kMostRangesInShare, std::max(ids.size() / 16, least_ranges)));
  std::vector<Batch> batches(shares.size());
  std::atomic<size_t> bytes = 0;
  const size_t at_once = std::min(shares.size(), resolve_threads(source_.options.threads));
  parallel_for(shares.size(), at_once, [&](size_t i) {
    if (bytes > most_bytes) return;
    tables_[shares[i].table].fetch(shares[i].rows, batches[i], most_bytes / at_once);
    bytes += batch_bytes(batches[i]);
  });
  if (bytes > most_bytes) refuse_size();
  return batches;
}

std::vector<Batch> UnionFetcher::scan(const RowRanges& ids, size_t most_bytes) const {
  Options options = source_.options;
  options.memory_budget /= 2;
  std::vector<Batch> batches;
  size_t bytes = 0;
  for (auto& [table, rows] : share_out(source_, ids, SIZE_MAX)) {
    const BatchSource next = scan_table(source_.tables[table],
                                        {.columns = columns_,
                                         .rows = std::move(rows),
                                         .first_row_id = source_.first_row_ids[table],
                                         .source_table = source_.source_table(table)},
                                        options);
    while (std::optional<Batch> batch = next()) {
      bytes += batch_bytes(batches.emplace_back(std::move(*batch)));
      if (bytes > most_bytes) refuse_size();
    }
  }
  return batches;
}

}  // namespace zebra
