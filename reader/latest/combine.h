#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "format/column/pick_rows.h"

namespace zebra {

// The stored rows of some keys. Those of one key stand together, the one that prevails first.
struct Rivals {
  size_t num_keys() const { return starts.size() - 1; }
  std::span<const RowRef> of(size_t key) const {
    return {rows.data() + starts[key], rows.data() + starts[key + 1]};
  }
  void end_key() { starts.push_back(static_cast<uint32_t>(rows.size())); }

  std::vector<RowRef> rows;
  std::vector<uint32_t> starts = {0};  // Of each key, and then the end.
};

// A row for each key, in which each cell has the first value among the rivals that is not null.
// The fields of a record and the keys of a map are cells of their own. It has the columns at
// `positions`.
Batch combine_cells(const Schema& schema, std::span<const size_t> positions, Batches batches,
                    const Rivals& rivals);

}  // namespace zebra
