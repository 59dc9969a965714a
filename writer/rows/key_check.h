#pragma once

#include <optional>

#include "format/arrow/arrow_batch.h"
#include "format/key/row_order.h"

namespace zebra {

// Refuses, with InvalidArgument, rows of a sorted table whose version is null or negative or, if
// they are to be `in_order`, that come before the row ahead of them.
class KeyCheck {
 public:
  KeyCheck(const Schema& schema, const SortInfo& sort, bool in_order);

  // Checks one row of a RowBuffer. The first follows the row that was last passed to `advance`.
  void check(const Batch& rows, size_t row) const;

  // Likewise for all rows of a batch.
  void check(const ArrowBatch& batch) const;

  // Notes the last row of a batch that was taken, and is not empty.
  void advance(const ArrowBatch& batch);

 private:
  void check_row(const RowOrder& order, const Batch& rows, size_t row) const;
  void check_follows_last(const Batch& keys) const;
  Batch keys_of(const ArrowBatch& batch, size_t first, size_t count) const;

  RowOrder row_order_;
  RowOrder key_order_;
  bool has_versions_;
  bool in_order_;
  std::optional<Batch> last_key_;
};

}  // namespace zebra
