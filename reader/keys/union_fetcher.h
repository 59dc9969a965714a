#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "reader/keys/row_fetcher.h"

namespace zebra {

// Reads rows of any table of a union, by their IDs. Thread-safe.
class UnionFetcher {
 public:
  // Borrows `source`.
  UnionFetcher(const OpenUnion& source, std::vector<Selector> columns);
  UnionFetcher(const UnionFetcher&) = delete;

  const Schema& schema() const { return schema_; }
  const RowFetcher& table(size_t table) const { return tables_[table]; }

  // The rows of each range of row IDs in turn. None is empty or spans two tables. They are read in
  // the order of the tables, in parallel. Throws TooMuchText, also beyond about `most_bytes`.
  Batch fetch(std::span<const RowRange> ids, size_t most_bytes = SIZE_MAX) const;

 private:
  // Two ways to read rows that ascend: through the cache, or past it.
  std::vector<Batch> look_up(const RowRanges& ids, size_t most_bytes) const;
  std::vector<Batch> scan(const RowRanges& ids, size_t most_bytes) const;

  const OpenUnion& source_;
  std::vector<Selector> columns_;
  Schema schema_;
  std::vector<RowFetcher> tables_;
};

}  // namespace zebra
