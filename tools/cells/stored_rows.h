#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "tools/cells/family_maps.h"
#include "zebra/batch.h"

namespace zebra::cli {

struct ReadCell {
  static constexpr size_t kMarker = SIZE_MAX;

  std::string_view row;
  int64_t timestamp;
  size_t column;  // That of its family, or kMarker.
  std::string_view qualifier;
  std::string_view value;
};

struct ReadCells {
  Column texts;  // What the cells point into.
  std::vector<ReadCell> cells;
};

// Makes a stored row of the cells that stand together and share a key and a timestamp.
class StoredRows {
 public:
  explicit StoredRows(const FamilyMaps& table) : table_(table) {}

  // The last key's cells wait for more, unless there were no others.
  Batch add(std::shared_ptr<const ReadCells> read);
  Batch finish();

 private:
  Batch empty_batch() const;
  void flush(Batch& batch);
  void add_row(std::span<const ReadCell> cells, Batch& batch) const;

  const FamilyMaps& table_;
  std::vector<ReadCell> waiting_;
  std::shared_ptr<const ReadCells> last_read_;
};

}  // namespace zebra::cli
