#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "format/nest/stored_node.h"
#include "format/schema/selector.h"
#include "reader/keys/cached_table.h"
#include "reader/open_union.h"

namespace zebra {

// Reads a few rows of one table of a union, through the cache. Thread-safe.
class RowFetcher {
 public:
  // Borrows `source` and `columns`.
  RowFetcher(const OpenUnion& source, size_t table, std::span<const Selector> columns);

  // Sets `out`, which is empty or was set by a fetcher with the same columns, to the rows of each
  // range in turn. They may repeat, and are read fastest if they ascend. Throws TooMuchText, also
  // soon after it has read `most_bytes`.
  void fetch(std::span<const RowRange> rows, Batch& out, size_t most_bytes = SIZE_MAX) const;

  // Stored columns that `fetch` reads at the rows themselves, as many as are worth prefetching.
  std::span<const size_t> first_columns() const { return first_columns_; }

 private:
  // Rows of one stripe.
  struct Run {
    size_t part;
    size_t stripe;
    RowRange rows;
  };

  struct Scalar {
    size_t position;  // In the batch.
    size_t column;
  };

  std::vector<Run> find_runs(std::span<const RowRange> rows) const;
  static RowRanges take_ascending(std::span<const Run>& runs);
  void load_scalars(std::span<const Run> runs) const;
  void fetch_scalars(std::span<const Run> runs, Batch& out, size_t& bytes_left) const;
  Column fetch_nested(const StoredNode& node, std::span<const Run> runs, size_t& bytes_left) const;

  const OpenTable& table_;
  uint64_t first_row_id_;
  std::optional<int32_t> source_table_;
  std::span<const Selector> selectors_;
  std::vector<StoredNode> nodes_;
  std::vector<Scalar> scalars_;
  std::vector<size_t> others_;        // The positions of what is not ready once scalars are read.
  std::vector<uint8_t> has_offsets_;  // Whether each column's stored form has.
  std::vector<size_t> first_columns_;
  std::optional<size_t> any_column_;  // A stored one that is read.
};

}  // namespace zebra
