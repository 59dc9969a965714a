#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "zebra/arrow.h"
#include "zebra/batch.h"
#include "zebra/key.h"
#include "zebra/schema.h"
#include "zebra/split.h"

namespace zebra {

class Filter;

// A family, or one qualifier of it.
struct CellSelection {
  std::string family;
  std::optional<std::string> qualifier;
};

struct TimeRange {
  int64_t from = 0;
  int64_t to = INT64_MAX;  // Excluded.
};

// What to read from a table, for the reader and the scanner alike.
struct Scan {
  // What the reader returns, in order: each is a column's exact name, or else an item of a
  // projection, such as `pos.x` or `tags#{a|b}`. Unset means all; empty means only row counts.
  std::optional<std::vector<std::string>> columns;

  // An SQL condition that rows must meet, such as `price < 10 AND name LIKE 'A%'`. It may name any
  // column. Empty means every row.
  std::string where;

  // Unset is open. In a reversed scan `start` is the high key.
  std::optional<Key> start;
  std::optional<Key> stop;
  bool include_start = true;
  bool include_stop = false;
  bool reversed = false;

  std::optional<uint64_t> limit;
  std::optional<Split> split;

  // One row a key of a versioned table, with each column's newest value. `where` tests that row.
  bool latest = false;

  // Makes the reader return each row's position first, as the uint64 column `row_id`.
  bool row_id = false;

  // The rest speaks of cells, and applies to the rows that `where` leaves.
  std::shared_ptr<const Filter> filter;
  std::vector<CellSelection> cells;  // Empty means all.
  std::optional<int> versions;       // Of each cell; the scanner shows one by default.
  std::optional<TimeRange> time_range;
  std::optional<size_t> batch;  // The most cells in one result of the scanner.
};

// Splits a projection such as `id, pos.x, "unit price"` into its items. Throws InvalidArgument.
std::vector<std::string> parse_projection(std::string_view text);

// The rows of a scan, in table order, decoded a bounded distance ahead on all cores.
// One thread at a time may use a stream. It may outlive its Reader.
class BatchStream {
 public:
  struct Impl;
  explicit BatchStream(std::unique_ptr<Impl> impl);
  BatchStream(BatchStream&&) noexcept;
  BatchStream& operator=(BatchStream&&) noexcept;
  ~BatchStream();

  const Schema& schema() const;

  // The next rows, at least one, or nothing at the end. Once it has thrown, it always throws.
  std::optional<Batch> next();

 private:
  std::unique_ptr<Impl> impl_;
};

// Moves `stream` into `out`, which the caller must release.
void export_stream(BatchStream stream, ArrowArrayStream* out);

}  // namespace zebra
