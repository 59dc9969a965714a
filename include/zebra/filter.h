#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "zebra/cell.h"

// HBase's filter protocol. The built-in filters are in filters.h; docs/hbase.md describes them.

namespace zebra {

// What a filter makes of a cell: HBase's ReturnCode.
enum class CellCode : uint8_t {
  Include,
  IncludeAndNextColumn,
  IncludeAndNextRow,
  Skip,
  NextColumn,
  NextRow,  // Like IncludeAndNextRow, it leaves only the current family.
  Seek,     // To `hint`; a Skip if that is not ahead.
};

// A place among cells. With an empty family it is the start of the row.
struct SeekHint {
  std::string row;
  std::string family;
  std::string qualifier;
  int64_t timestamp = INT64_MAX;
};

// A filter at work on one stream of rows. For each row the calls come in the order below, and the
// bytes of its cells last until `reset`.
class FilterState {
 public:
  virtual ~FilterState() = default;

  // True drops the row. As in HBase, a forward scan may still show its cells to `filter_cell`.
  virtual bool filter_row_key(std::string_view /*row*/) { return false; }

  virtual CellCode filter_cell(const Cell& /*cell*/) { return CellCode::Include; }

  // After Seek for `cell`: sets every field of `to`, or returns false to skip only that cell.
  virtual bool hint(const Cell& /*cell*/, SeekHint& /*to*/) { return false; }

  // May change an included cell's value, to bytes that last until the next call.
  virtual void transform(Cell& /*cell*/) {}

  // The first may remove cells, and needs `FilterTraits::row_level`. The second is asked if any
  // remain, and true drops the row.
  virtual void filter_row_cells(std::vector<Cell>& /*cells*/) {}
  virtual bool filter_row() { return false; }

  virtual void reset() {}

  // HBase's filterAllRemaining. It is asked before each cell and after each row.
  bool done() const { return done_; }

 protected:
  bool done_ = false;
};

// The defaults are safe for any filter.
struct FilterTraits {
  // It judges whole rows, so a scan with `batch` is refused.
  bool row_level = true;
  // What it makes of a row depends on the rows that it saw before, so one state must see them all,
  // in order. Otherwise each thread may start its own, at any row.
  bool remembers_rows = true;
  // Even a row of which it includes no cell can change it, so no row may be skipped. Otherwise a
  // hint in a later row holds for every family.
  bool minds_empty_rows = true;
  // In an AND list it is shown a cell that an earlier member rejects, in case it returns Seek.
  bool seeks = false;
};

// How the keys of a stream's rows follow each other.
struct KeyFlow {
  bool reversed = false;
  // Whether their bytes ascend, or descend if reversed. If not, as in a table sorted DESC, a key
  // tells nothing of later ones, and hints in other rows are ignored.
  bool ordered = true;
};

// A filter's definition. It never changes, so scans and threads can share it.
class Filter {
 public:
  virtual ~Filter() = default;

  // A fresh state, which may refer to this filter.
  virtual std::unique_ptr<FilterState> start(KeyFlow flow) const = 0;

  virtual FilterTraits traits() const { return {}; }

  // Built-in filters give the filter language, with `Operands::Escaped`.
  virtual std::string to_string() const { return "CustomFilter()"; }
};

using FilterPtr = std::shared_ptr<const Filter>;

// How deep lists, SKIP and WHILE may nest, and how many filters they may hold, in text and in code.
inline constexpr int kMaxFilterDepth = 100;
inline constexpr size_t kMaxFilterCount = 1'000'000;

enum class Operands : uint8_t {
  Raw,      // Each byte between quotes stands for itself, as in HBase.
  Escaped,  // \xNN is a byte too.
};

// Reads HBase's filter language. Throws InvalidArgument, which shows the place.
FilterPtr parse_filter(std::string_view text, Operands operands = Operands::Raw);

}  // namespace zebra
