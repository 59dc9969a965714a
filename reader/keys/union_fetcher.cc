#include "reader/keys/union_fetcher.h"

#include <algorithm>
#include <atomic>

#include "format/column/pick_rows.h"
#include "zebra/tasks.h"

namespace zebra {
namespace {

// Fewer values than this are read before another thread wakes.
constexpr size_t kLeastValuesInShare = 400;
constexpr size_t kMostRangesInShare = 512;

// What one task reads.
struct Share {
  size_t table;
  std::vector<RowRange> rows;
  size_t num_rows = 0;
  Batch batch;
};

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

  const size_t share_size =
      std::min(kMostRangesInShare,
               std::max(ids.size() / 16, kLeastValuesInShare / (columns_.size() + 1) + 1));
  std::vector<Share> shares;
  std::vector<RowRef> firsts(ids.size());
  for (const auto& [begin, i] : order) {
    const size_t table = start_holding(source_.first_row_ids, begin);
    if (shares.empty() || shares.back().table != table || shares.back().rows.size() == share_size) {
      shares.push_back({table});
    }
    Share& share = shares.back();
    firsts[i] = {static_cast<uint32_t>(shares.size() - 1), static_cast<uint32_t>(share.num_rows)};
    share.rows.push_back(
        {begin - source_.first_row_ids[table], ids[i].end - source_.first_row_ids[table]});
    share.num_rows += ids[i].size();
  }

  std::atomic<size_t> bytes = 0;
  const size_t at_once = std::min(shares.size(), resolve_threads(source_.options.threads));
  parallel_for(shares.size(), at_once, [&](size_t i) {
    if (bytes > most_bytes) return;
    tables_[shares[i].table].fetch(shares[i].rows, shares[i].batch, most_bytes / at_once);
    bytes += batch_bytes(shares[i].batch);
  });
  if (bytes > most_bytes) throw TooMuchText("the rows do not fit the memory budget");
  if (in_order && shares.size() == 1) return std::move(shares[0].batch);

  std::vector<const Batch*> batches(shares.size());
  std::ranges::transform(shares, batches.begin(), [](const Share& share) { return &share.batch; });
  std::vector<RowRef> picks;
  picks.reserve(ids.size());
  for (size_t i = 0; i < ids.size(); ++i) {
    for (uint32_t row = 0; row < ids[i].size(); ++row)
      picks.push_back({firsts[i].batch, firsts[i].row + row});
  }
  return pick_rows(schema_, batches, picks);
}

}  // namespace zebra
