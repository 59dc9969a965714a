#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "format/column/pick_rows.h"
#include "reader/scanner/cell_block.h"

namespace zebra {

// The planned sources that each path leads to: one or, for a split map, several.
using SourcesByPath = std::map<std::vector<std::string>, std::vector<size_t>>;

// Notes which cells of a batch a scan returns, and then hides the others in its stored rows.
class KeptCells {
 public:
  KeptCells(std::shared_ptr<const CellBatch> batch, const SourcesByPath& sources);

  const CellBatch& batch() const { return *batch_; }

  void add(const CellBlock& block);

  // The stored rows that keep a cell. No block may be added after it.
  std::span<const RowRef> finish();

  // `column` holds those rows of the field at `path`.
  void hide_others(const Type& type, std::vector<std::string>& path, Column& column) const;

 private:
  struct Entry {
    uint32_t row;
    std::string_view key;
    bool changed;
  };

  struct Kept {
    Buffer rows;  // Those whose cell is returned as it is.
    std::vector<Entry> entries;
  };

  void hide_entries(const Type& type, std::span<const size_t> sources, Column& maps) const;

  std::shared_ptr<const CellBatch> batch_;
  const SourcesByPath& sources_;
  std::vector<Kept> kept_;  // For each planned source.
  Buffer any_kept_;
  std::vector<RowRef> picks_;
};

}  // namespace zebra
