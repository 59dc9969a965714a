#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "format/column/pick_rows.h"
#include "format/key/key_prefixes.h"
#include "zebra/tasks.h"

namespace zebra {

// Gives the next rows, at least one, or nothing at the end.
using BatchSource = std::function<std::optional<Batch>()>;

struct MergeRules {
  bool reversed = false;  // Whether all rows go against the order, equal ones too.

  // Unless empty, equal rows go by these numbers of their sources. A source may change its own
  // while it is being called.
  std::span<const size_t> ranks;
};

// Merges streams that are each in order into one. Equal rows come in the order of their sources.
// The calling thread reads the sources and decides the order; the rows are copied in parallel.
class Merge {
 public:
  // It holds about one batch of each source and a few of its own, which have about `batch_size`
  // bytes. `schema` and `order` must outlive it.
  Merge(const Schema& schema, const RowOrder& order, std::vector<BatchSource> sources,
        size_t batch_size, size_t threads, MergeRules rules = {});

  // As a BatchSource. Must not be called after it has thrown.
  std::optional<Batch> next();

 private:
  struct Cursor {
    BatchSource source;
    std::shared_ptr<const Batch> batch;  // Null at the end.
    KeyPrefixes prefixes;
    size_t row_bytes = 0;  // On average.
    uint32_t row = 0;
    uint32_t place = 0;  // Of `batch` among those that the next output picks from.
  };

  // A source and the prefix of its next row, as they stand in the tree.
  struct Contender {
    UInt128 prefix;
    size_t source;
  };

  void load(Cursor& cursor);
  Contender contender(size_t source) const;
  bool wins_tie(size_t a, size_t b) const;
  bool before(const Contender& a, const Contender& b) const;
  Contender play_subtree(size_t node);
  void replay(Contender climber);
  void plan_batch();

  const Schema& schema_;
  const RowOrder& order_;
  size_t batch_size_;
  MergeRules rules_;
  UInt128 flip_;  // All ones if reversed.
  std::vector<Cursor> cursors_;
  std::vector<Contender> tree_;  // The winner, then the loser of each match; leaves are implied.
  OrderedTasks<Batch> outputs_;
};

}  // namespace zebra
