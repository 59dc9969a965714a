#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/output/cells.h"
#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra::cli {

// Writes rows as lines of text. Safe to share between threads.
class RowFormat {
 public:
  // `lines` is fastest for multiples of this.
  static constexpr size_t kTileRows = 64;

  RowFormat(Schema schema, RowStyle style);

  std::string header() const;
  Buffer lines(const Batch& batch, size_t begin, size_t end) const;

 private:
  class Tile;

  Schema schema_;
  RowStyle style_;
  Buffer key_text_;
  std::vector<Cell> keys_;  // In JSON, all that comes before each value.
};

}  // namespace zebra::cli
