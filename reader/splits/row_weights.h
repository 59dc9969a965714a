#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "format/schema/selector.h"
#include "reader/open_union.h"

namespace zebra {

// About how many bytes reading some columns takes, up to any row ID. It is exact at the ends of
// stripes, but that every row weighs a little.
class RowWeights {
 public:
  // Reads the directories of those columns.
  RowWeights(const OpenUnion& source, std::span<const Selector> columns);

  double total() const { return bytes_.back(); }
  double bytes_before(uint64_t row_id) const;

  // The row that has that many bytes before it. Requires that there are rows.
  uint64_t row_at(double bytes) const;

 private:
  void add(uint64_t rows, uint64_t bytes);

  std::vector<uint64_t> row_ids_ = {0};
  std::vector<double> bytes_ = {0};
};

}  // namespace zebra
