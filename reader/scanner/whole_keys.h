#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "format/key/row_order.h"
#include "reader/merge/merge.h"

namespace zebra {

// Recuts batches so that the rows of a key lie in one. Only the keys at their edges are copied.
class WholeKeys {
 public:
  struct Rows {
    Batch batch;
    size_t first = 0;  // Those before it have been given already.
  };

  // With a null `order`, each row stands alone.
  WholeKeys(BatchSource source, Schema schema, const RowOrder* order)
      : source_(std::move(source)), schema_(std::move(schema)), order_(order) {}

  // At least one row, or nothing at the end.
  std::optional<Rows> next();

 private:
  void cut(Batch batch);
  void hold(const Batch& batch, size_t begin, size_t end);
  void release();

  BatchSource source_;  // Null at the end.
  Schema schema_;
  const RowOrder* order_;
  std::vector<Batch> held_;  // All that has come of the last key.
  std::deque<Rows> ready_;
};

}  // namespace zebra
