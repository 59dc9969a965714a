#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "format/cache/cached_part.h"
#include "reader/open_table.h"

namespace zebra {

// The parts of a table that have rows, as the Reader's cache holds them. Thread-safe.
class CachedTable {
 public:
  // Borrows `table`.
  explicit CachedTable(const OpenTable& table);

  Cache& cache() const { return *table_.cache; }
  size_t num_parts() const { return numbers_.size(); }

  // `part` may be `num_parts()`.
  uint64_t first_row(size_t part) const { return first_rows_[part]; }
  size_t part_holding(uint64_t row) const;

  // In the manifest.
  size_t number(size_t part) const { return numbers_[part]; }

  // Requires a pin.
  const CachedPart& part(size_t part) const {
    return cache().get((*slots_)[part], nullptr, [&] { return load(part); });
  }

 private:
  std::unique_ptr<CachedPart> load(size_t part) const;

  const OpenTable& table_;
  std::vector<size_t> numbers_;
  std::vector<uint64_t> first_rows_ = {0};
  std::shared_ptr<const std::vector<Cache::Slot<CachedPart>>> slots_;
};

const CachedTable& cached_table(const OpenTable& table);

// Of ascending `starts`, of which the last is an end, the one at or before `row`.
size_t start_holding(const std::vector<uint64_t>& starts, uint64_t row);

}  // namespace zebra
