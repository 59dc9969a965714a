#include "reader/latest/versions.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "format/base/bits.h"
#include "format/key/key_runs.h"

namespace zebra {
namespace {

Rivals keep_keys(const Rivals& rivals, const Buffer& kept) {
  Rivals fewer;
  for_each_bit(kept.data(), rivals.num_keys(), true, [&](size_t key) {
    std::ranges::copy(rivals.of(key), std::back_inserter(fewer.rows));
    fewer.end_key();
  });
  return fewer;
}

}  // namespace

Versions::Versions(LatestPlan plan)
    : plan_(std::move(plan)),
      key_order_(plan_.schema, {plan_.sort.columns, plan_.sort.comparator}),
      version_column_(plan_.schema.index_of(plan_.sort.version_column)),
      positions_(plan_.schema.fields.size()) {
  std::iota(positions_.begin(), positions_.end(), 0);
}

Rivals Versions::group(const Batch& held, const Batch& batch) const {
  const auto before = static_cast<uint32_t>(held.num_rows);
  Rivals keys{std::vector<RowRef>(before + batch.num_rows)};
  for (uint32_t row = 0; row < before; ++row) keys.rows[row] = {0, row};
  for (uint32_t row = 0; row < batch.num_rows; ++row) keys.rows[before + row] = {1, row};
  if (batch.num_rows != 0) keys.starts = find_runs(key_order_, batch);
  if (before == 0) return keys;
  for (uint32_t& start : std::span(keys.starts).subspan(1)) start += before;
  if (batch.num_rows == 0 || key_order_.compare(held, 0, batch, 0) != 0) {
    keys.starts.insert(keys.starts.begin() + 1, before);
  }
  return keys;
}

Batch Versions::combine(Batches batches, Rivals keys) const {
  rank(batches, keys);
  if (plan_.filter) {
    Batch tested = combine_cells(plan_.schema, plan_.tested, batches, keys);
    keys = keep_keys(keys, plan_.filter->test(std::move(tested)));
  }
  return combine_cells(plan_.schema, std::span(positions_).first(plan_.num_returned), batches,
                       keys);
}

Batch Versions::combine(const Batch& batch) const {
  return combine(std::array{&batch, &batch}, group({}, batch));
}

// The rows of the last version stay apart from the others, since more of it may follow.
Batch Versions::condense(Batches batches, std::vector<RowRef> rows) const {
  const int64_t last = version(batches, rows.back());
  const auto others =
      std::ranges::count_if(rows, [&](RowRef row) { return version(batches, row) != last; });
  Rivals halves{std::move(rows)};
  if (others != 0) halves.starts.push_back(static_cast<uint32_t>(others));
  halves.end_key();
  rank(batches, halves);
  return combine_cells(plan_.schema, positions_, batches, halves);
}

inline int64_t Versions::version(Batches batches, RowRef row) const {
  return batches[row.batch]->columns[version_column_].value<int64_t>(row.row);
}

// Puts the newest version first, and of one version the row that was stored last.
void Versions::rank(Batches batches, Rivals& keys) const {
  for (size_t key = 0; key < keys.num_keys(); ++key) {
    const auto end = keys.rows.begin() + keys.starts[key + 1];
    auto tie = keys.rows.begin() + keys.starts[key];
    if (plan_.reversed) std::reverse(tie, end);
    while (end - tie > 1) {
      const int64_t tied = version(batches, *tie);
      const auto after =
          std::find_if(tie + 1, end, [&](RowRef row) { return version(batches, row) != tied; });
      std::reverse(tie, after);
      tie = after;
    }
  }
}

}  // namespace zebra
