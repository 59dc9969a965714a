#include "reader/merge/merge.h"

#include <algorithm>

#include "reader/merge/stretches.h"
#include "zebra/error.h"

namespace zebra {
namespace {

constexpr size_t kMostBatchesAhead = 4;

}  // namespace

Merge::Merge(const Schema& schema, const RowOrder& order, std::vector<BatchSource> sources,
             size_t batch_size, size_t threads, MergeRules rules)
    : schema_(schema),
      order_(order),
      batch_size_(batch_size),
      rules_(rules),
      flip_(rules.reversed ? ~UInt128{0} : 0),
      cursors_(sources.size()),
      tree_(sources.size()),
      outputs_(threads) {
  for (size_t i = 0; i < sources.size(); ++i) {
    cursors_[i].source = std::move(sources[i]);
    load(cursors_[i]);
  }
  if (!tree_.empty()) tree_[0] = play_subtree(1);
}

std::optional<Batch> Merge::next() {
  if (outputs_.forked())
    throw InvalidState("a merge that began before a fork cannot go on in the child");
  const size_t ahead = std::min(outputs_.threads(), kMostBatchesAhead);
  while (outputs_.size() < ahead && !tree_.empty() && cursors_[tree_[0].source].batch) plan_batch();
  if (outputs_.empty()) return std::nullopt;
  return outputs_.pop();
}

void Merge::load(Cursor& cursor) {
  std::optional<Batch> batch = cursor.source();
  if (!batch) {
    cursor = {};
    return;
  }
  cursor.prefixes = KeyPrefixes(order_, *batch, KeyPrefixes::Scope::AllBatches);
  cursor.row_bytes = batch_bytes(*batch) / batch->num_rows + sizeof(RowRef);
  cursor.row = 0;
  cursor.batch = std::make_shared<const Batch>(std::move(*batch));
}

inline Merge::Contender Merge::contender(size_t source) const {
  const Cursor& cursor = cursors_[source];
  if (!cursor.batch) return {~UInt128{0}, source};
  const UInt128* prefix = cursor.prefixes.data() + cursor.row;
  __builtin_prefetch(reinterpret_cast<const char*>(prefix) + Buffer::kSlack);
  return {*prefix ^ flip_, source};
}

bool Merge::wins_tie(size_t a, size_t b) const {
  const Cursor& x = cursors_[a];
  const Cursor& y = cursors_[b];
  if (!x.batch || !y.batch) return !y.batch;
  const int order = x.prefixes.exact() ? 0 : order_.compare(*x.batch, x.row, *y.batch, y.row);
  if (order != 0) return (order < 0) != rules_.reversed;
  return (rules_.ranks.empty() ? a < b : rules_.ranks[a] < rules_.ranks[b]) != rules_.reversed;
}

inline bool Merge::before(const Contender& a, const Contender& b) const {
  if (a.prefix == b.prefix) [[unlikely]] {
    return wins_tie(a.source, b.source);
  }
  return a.prefix < b.prefix;
}

Merge::Contender Merge::play_subtree(size_t node) {
  if (node >= tree_.size()) return contender(node - tree_.size());
  Contender winner = play_subtree(2 * node);
  tree_[node] = play_subtree(2 * node + 1);
  if (before(tree_[node], winner)) std::swap(tree_[node], winner);
  return winner;
}

inline void Merge::replay(Contender climber) {
  for (size_t node = (climber.source + tree_.size()) / 2; node != 0; node /= 2) {
    // Swapped by masks, because no branch predictor can guess who wins.
    Contender& waiting = tree_[node];
    const uint64_t swap = -uint64_t{before(waiting, climber)};
    const UInt128 prefixes = (waiting.prefix ^ climber.prefix) & (UInt128{swap} << 64 | swap);
    const size_t sources = (waiting.source ^ climber.source) & swap;
    waiting = {waiting.prefix ^ prefixes, waiting.source ^ sources};
    climber = {climber.prefix ^ prefixes, climber.source ^ sources};
  }
  tree_[0] = climber;
}

void Merge::plan_batch() {
  std::vector<std::shared_ptr<const Batch>> inputs;
  const auto enlist = [&](Cursor& cursor) {
    cursor.place = static_cast<uint32_t>(inputs.size());
    if (cursor.batch) inputs.push_back(cursor.batch);
  };
  std::ranges::for_each(cursors_, enlist);

  std::vector<RowRef> picks;
  for (size_t bytes = 0; bytes < batch_size_;) {
    const size_t source = tree_[0].source;
    Cursor& cursor = cursors_[source];
    if (!cursor.batch) break;
    picks.push_back({cursor.place, cursor.row});
    bytes += cursor.row_bytes;
    if (++cursor.row == cursor.batch->num_rows) {
      load(cursor);
      enlist(cursor);
    }
    replay(contender(source));
  }

  outputs_.push([&schema = schema_, inputs = std::move(inputs), picks = std::move(picks)] {
    std::vector<const Batch*> batches;
    for (const auto& input : inputs) batches.push_back(input.get());
    return Stretches(picks).pick(schema, batches);
  });
}

}  // namespace zebra
