#include <algorithm>
#include <cmath>

#include "reader/keys/key_index.h"
#include "reader/keys/union_keys.h"
#include "reader/splits/row_weights.h"
#include "reader/splits/split_token.h"

namespace zebra {
namespace {

// Where the tables of a union interleave, this many keys are sampled for each cut.
constexpr size_t kSamplesPerCut = 16;

// `cuts` ascend from 0. The last is the number of rows.
std::vector<Split> splits_at(const OpenUnion& source, SplitBy kind,
                             const std::vector<uint64_t>& cuts) {
  std::vector<Split> splits;
  for (size_t i = 1; i < cuts.size(); ++i) {
    if (cuts[i - 1] == cuts[i]) continue;
    std::vector<RowRange> rows;
    for (size_t table = 0; table < source.tables.size(); ++table) {
      const uint64_t first = source.first_row_ids[table];
      const uint64_t end = source.first_row_ids[table + 1];
      rows.push_back(
          {std::clamp(cuts[i - 1], first, end) - first, std::clamp(cuts[i], first, end) - first});
    }
    splits.push_back(make_split(source, kind, rows));
  }
  return splits;
}

std::vector<uint64_t> cuts_between_parts(const OpenUnion& source, size_t count) {
  std::vector<uint64_t> starts;
  for (size_t table = 0; table < source.tables.size(); ++table) {
    const CachedTable& parts = cached_table(*source.tables[table]);
    for (size_t part = 0; part < parts.num_parts(); ++part) {
      starts.push_back(source.first_row_ids[table] + parts.first_row(part));
    }
  }
  const size_t num_parts = starts.size();
  starts.push_back(source.num_rows());
  if (count == 0 || count >= num_parts) return starts;
  std::vector<uint64_t> cuts = {0};
  for (size_t i = 1, part = 0; i <= count; ++i) {
    // The start that is nearest to an equal share, but every run gets a part.
    const auto even = static_cast<uint64_t>(UInt128{source.num_rows()} * i / count);
    size_t nearest = start_holding(starts, even);
    if (even - starts[nearest] >= starts[nearest + 1] - even) ++nearest;
    part = std::clamp(nearest, part + 1, num_parts - (count - i));
    cuts.push_back(starts[part]);
  }
  return cuts;
}

double share_of(const RowWeights& weights, size_t shares, size_t count) {
  return weights.total() * static_cast<double>(shares) / static_cast<double>(count);
}

std::vector<uint64_t> cuts_between_rows(const OpenUnion& source, const RowWeights& weights,
                                        size_t count) {
  std::vector<uint64_t> cuts;
  cuts.reserve(count);
  for (size_t i = 0; i < count; ++i) cuts.push_back(weights.row_at(share_of(weights, i, count)));
  cuts.push_back(source.num_rows());
  return cuts;
}

struct KeySample {
  KeyValues key;
  double bytes;  // Of the rows up to its table's next sample.
};

std::vector<KeySample> sample_in_order(const OpenUnion& source, const RowWeights& weights,
                                       size_t count) {
  const KeyOrder& order = key_order(source);
  std::vector<uint64_t> rows = cuts_between_rows(source, weights, count);
  rows.insert(rows.end(), source.first_row_ids.begin(), source.first_row_ids.end());
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  std::vector<KeySample> samples;
  for (size_t i = 0; i + 1 < rows.size(); ++i) {
    const size_t table = start_holding(source.first_row_ids, rows[i]);
    samples.push_back({KeyIndex(*source.tables[table])
                           .key_at(rows[i] - source.first_row_ids[table], order.terms().size()),
                       weights.bytes_before(rows[i + 1]) - weights.bytes_before(rows[i])});
  }
  std::ranges::stable_sort(samples, [&](const KeySample& a, const KeySample& b) {
    return order.compare(a.key, b.key) < 0;
  });
  return samples;
}

struct KeyRun {
  KeyValues first_key;
  std::vector<RowRange> rows;  // Of each table.
};

std::vector<KeyRun> cut_between_keys(const OpenUnion& source, const RowWeights& weights,
                                     size_t count) {
  const KeyOrder& order = key_order(source);
  std::vector<KeyRun> runs;
  double bytes = 0;
  size_t next_cut = 0;
  for (KeySample& sample : sample_in_order(
           source, weights, source.tables.size() == 1 ? count : count * kSamplesPerCut)) {
    const double middle = std::exchange(bytes, bytes + sample.bytes) + sample.bytes / 2;
    if (next_cut == count || middle < share_of(weights, next_cut, count)) continue;
    if (!runs.empty() && order.compare(runs.back().first_key, sample.key) == 0) continue;
    ++next_cut;
    KeyRun run = {std::move(sample.key)};
    for (size_t i = 0; i < source.tables.size(); ++i) {
      const OpenTable& table = *source.tables[i];
      const uint64_t first =
          runs.empty() ? 0
                       : std::max(KeyIndex(table).find({run.first_key}), runs.back().rows[i].begin);
      run.rows.push_back({first, table.manifest.num_rows()});
      if (!runs.empty()) runs.back().rows[i].end = first;
    }
    runs.push_back(std::move(run));
  }
  return runs;
}

size_t possible_count(const OpenUnion& source, size_t count) {
  if (count == 0) throw InvalidArgument("the rows cannot be cut into 0 shares");
  return std::min<uint64_t>(count, source.num_rows());
}

}  // namespace

std::vector<Split> BasicTable::Reader::splits(
    size_t count, SplitBy by, const std::optional<std::vector<std::string>>& columns) const {
  const OpenUnion& source = *source_;
  const std::vector<Selector> selectors = bind_projection(columns, source.schema());
  if (by == SplitBy::Part) return splits_at(source, by, cuts_between_parts(source, count));
  count = possible_count(source, count);
  const RowWeights weights(source, selectors);
  if (by == SplitBy::Rows) return splits_at(source, by, cuts_between_rows(source, weights, count));
  std::vector<Split> splits;
  for (const KeyRun& run : cut_between_keys(source, weights, count))
    splits.push_back(make_split(source, by, run.rows));
  return splits;
}

std::vector<KeyShare> BasicTable::Reader::key_distribution(
    size_t count, const std::optional<std::vector<std::string>>& columns) const {
  const OpenUnion& source = *source_;
  const KeyOrder& order = key_order(source);
  const RowWeights weights(source, bind_projection(columns, source.schema()));
  std::vector<KeyShare> shares;
  for (const KeyRun& run : cut_between_keys(source, weights, possible_count(source, count))) {
    KeyShare& share = shares.emplace_back(KeyShare{order.to_key(run.first_key)});
    double bytes = 0;
    for (size_t table = 0; table < run.rows.size(); ++table) {
      const auto [begin, end] = run.rows[table];
      const uint64_t first_id = source.first_row_ids[table];
      share.num_rows += end - begin;
      bytes += weights.bytes_before(first_id + end) - weights.bytes_before(first_id + begin);
    }
    share.bytes = static_cast<uint64_t>(std::llround(bytes));
  }
  return shares;
}

}  // namespace zebra
