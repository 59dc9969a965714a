#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "reader/scanner/cell_plan.h"
#include "zebra/batch.h"
#include "zebra/cell.h"

namespace zebra {

// What `Cell::origin` holds.
struct Origin {
  static constexpr uint64_t kChanged = uint64_t{1} << 63;  // The filter replaced the value.
  static constexpr uint32_t kMarker = INT32_MAX;

  static uint64_t of(size_t source, size_t stored_row) { return source << 32 | stored_row; }
  static uint32_t source(const Cell& cell) { return (cell.origin & ~kChanged) >> 32; }
  static uint32_t stored_row(const Cell& cell) { return static_cast<uint32_t>(cell.origin); }
};

// Stored rows with their keys, qualifiers and values as bytes. Its own rows are HBase's: in a
// versioned table, all stored rows of a key. Thread-safe.
class CellBatch {
 public:
  // Memory that one thread uses from row to row.
  struct Scratch {
    struct Entry {
      std::string_view qualifier;
      uint32_t rank;  // Of its stored row in `rows`.
      uint32_t item;
    };
    std::vector<uint32_t> rows;
    std::vector<Entry> entries;
  };

  // `stored` has the plan's columns. It holds whole keys from `first_row` on.
  CellBatch(std::shared_ptr<const CellPlan> plan, Batch stored, size_t first_row);

  // Takes other rows in the same memory. `fetch(stored)` is to replace those that it has.
  template <typename Fetch>
  void refill(Fetch fetch) {
    fetch(stored_);
    convert(0);
  }

  const CellPlan& plan() const { return *plan_; }
  const Batch& stored() const { return stored_; }
  size_t num_rows() const { return starts_.empty() ? stored_.num_rows : starts_.size() - 1; }

  // At most, on average.
  size_t cells_per_row() const { return most_cells_ / std::max<size_t>(num_rows(), 1) + 1; }

  // Only if keys are equal by their bytes is it sure to be that of the row's cells.
  std::string_view key(size_t row) const { return keys_[first_stored(row)]; }

  // How many cells `write_cells` may need room for, for all of those rows.
  size_t room_for(size_t begin, size_t end) const;

  // Writes the cells that the plan offers of a row, in order, and returns their end.
  Cell* write_cells(size_t row, Scratch& scratch, Cell* out) const {
    if (!starts_.empty() && starts_[row + 1] - starts_[row] != 1)
      return write_key(row, scratch, out);
    const size_t stored = first_stored(row);
    if (!in_time(timestamp(stored))) return out;
    Cell* const end = write_row(stored, scratch, out);
    return end == out && plan_->offers_marker ? write_marker(stored, out) : end;
  }

 private:
  struct Texts {
    std::string_view operator[](size_t i) const {
      return {bytes + offsets[i], offsets[i + 1] - offsets[i]};
    }
    const uint32_t* offsets = nullptr;
    const char* bytes = nullptr;
  };

  struct Source {
    bool has(size_t i) const { return present == nullptr || (present[i / 8] >> (i % 8) & 1) != 0; }

    std::string_view family;
    std::string_view qualifier;
    const uint8_t* present = nullptr;  // The rows or items that give a cell. Null if all do.
    const uint32_t* items = nullptr;   // Where the items of each row start, in a map.
    Texts qualifiers;
    Texts values;
    int versions = 1;
    uint32_t number = 0;
  };

  static Texts texts_of(const Column& texts);
  void convert(size_t first_row);
  Column& next_made();
  Texts bytes_of(const Field& field, const Column& values);
  Texts row_keys();
  void add_source(size_t number);
  size_t first_stored(size_t row) const { return starts_.empty() ? row : starts_[row]; }
  int64_t timestamp(size_t stored_row) const { return versions_ ? versions_[stored_row] : 0; }
  bool in_time(int64_t time) const { return time >= plan_->oldest && time <= plan_->newest; }

  void order_rows(size_t begin, size_t end, std::vector<uint32_t>& rows) const;
  bool has_cells(size_t begin, size_t end) const;
  Cell* write_marker(size_t stored_row, Cell* out) const;
  Cell* write_key(size_t row, Scratch& scratch, Cell* out) const;
  Cell* write_row(size_t row, Scratch& scratch, Cell* out) const;
  Cell* write_versions(const Source& source, std::string_view key, const Scratch& scratch,
                       Cell* out) const;
  Cell* write_entries(const Source& source, std::string_view key, Scratch& scratch,
                      Cell* out) const;

  std::shared_ptr<const CellPlan> plan_;
  Batch stored_;
  std::vector<Column> made_;
  size_t num_made_ = 0;  // The rest are left from earlier rows.
  Texts keys_;
  const int64_t* versions_ = nullptr;
  std::vector<uint32_t> starts_;  // Of each key and then the end, in a versioned table.
  std::vector<Source> sources_;   // Those that have a cell.
  size_t most_cells_ = 0;
};

}  // namespace zebra
