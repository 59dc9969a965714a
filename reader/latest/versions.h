#pragma once

#include <optional>
#include <vector>

#include "format/key/row_order.h"
#include "reader/latest/combine.h"
#include "reader/where/batch_filter.h"

namespace zebra {

struct LatestPlan {
  Schema schema;  // Of the stored rows. It holds the sort and version columns.
  SortInfo sort;
  bool reversed = false;
  size_t num_returned = 0;  // The first so many columns.
  std::optional<BatchFilter> filter;
  std::vector<size_t> tested;  // Where the filter's columns are.
};

// Turns the stored rows of a versioned table, as a scan gives them, into one row a key.
// Thread-safe.
class Versions {
 public:
  explicit Versions(LatestPlan plan);

  // The rows of `batch` by key, and before them those of `held`, which has one key or no row.
  // They refer to `held` as batch 0 and to `batch` as 1.
  Rivals group(const Batch& held, const Batch& batch) const;

  // The combined rows of whole keys that pass the filter.
  Batch combine(Batches batches, Rivals keys) const;
  Batch combine(const Batch& batch) const;

  // At most two stored rows that can stand for `rows`, which are the first of one key.
  Batch condense(Batches batches, std::vector<RowRef> rows) const;

 private:
  int64_t version(Batches batches, RowRef row) const;
  void rank(Batches batches, Rivals& keys) const;

  const LatestPlan plan_;
  const RowOrder key_order_;
  const size_t version_column_;
  std::vector<size_t> positions_;  // 0, 1, 2...
};

}  // namespace zebra
