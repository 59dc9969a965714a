#include "writer/rows/key_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "writer/rows/conform.h"
#include "zebra/error.h"

namespace zebra {
namespace {

constexpr size_t kRowsAtOnce = 4096;

void require_in_order(const RowOrder& order, const Batch& earlier, size_t earlier_row,
                      const Batch& later, size_t later_row) {
  if (order.compare(earlier, earlier_row, later, later_row) <= 0) return;
  throw InvalidArgument(fmt::format("a row is out of order: its key {} belongs before {}",
                                    order.describe(later, later_row),
                                    order.describe(earlier, earlier_row)));
}

}  // namespace

KeyCheck::KeyCheck(const Schema& schema, const SortInfo& sort, bool in_order)
    : row_order_(schema, sort),
      key_order_(row_order_.of_keys()),
      has_versions_(!sort.version_column.empty()),
      in_order_(in_order) {}

void KeyCheck::check(const Batch& rows, size_t row) const {
  check_row(row_order_, rows, row);
  if (row == 0 && last_key_) check_follows_last(row_order_.key_of(rows, 0));
}

void KeyCheck::check(const ArrowBatch& batch) const {
  if (!in_order_ && !has_versions_) return;
  // The slices overlap by a row, so that each row is held against the one before it.
  for (size_t first = 0; first < batch.num_rows(); first += kRowsAtOnce) {
    const Batch keys = keys_of(batch, first, std::min(kRowsAtOnce + 1, batch.num_rows() - first));
    if (first == 0 && last_key_) check_follows_last(keys);
    for (size_t row = 0; row < keys.num_rows; ++row) check_row(key_order_, keys, row);
  }
}

void KeyCheck::advance(const ArrowBatch& batch) {
  if (in_order_) last_key_ = keys_of(batch, batch.num_rows() - 1, 1);
}

void KeyCheck::check_row(const RowOrder& order, const Batch& rows, size_t row) const {
  if (has_versions_) {
    const Column& versions = rows.columns[order.terms().back().column];
    if (versions.is_null(row) || versions.value<int64_t>(row) < 0) {
      throw InvalidArgument(
          fmt::format("the row {} has a null or negative version", order.describe(rows, row)));
    }
  }
  if (in_order_ && row != 0) require_in_order(order, rows, row - 1, rows, row);
}

void KeyCheck::check_follows_last(const Batch& keys) const {
  require_in_order(key_order_, *last_key_, 0, keys, 0);
}

Batch KeyCheck::keys_of(const ArrowBatch& batch, size_t first, size_t count) const {
  Batch keys{.num_rows = count};
  for (const RowOrder::Term& term : row_order_.terms()) {
    keys.columns.push_back(plain_column(batch, term.field.type, term.column, first, count));
  }
  return keys;
}

}  // namespace zebra
