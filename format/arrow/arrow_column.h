#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "format/arrow/flat_array.h"

namespace zebra {

// Borrows one column of a record batch, in any layout: a flat array, seen through any dictionaries
// and run ends.
class ArrowColumn {
 public:
  // Row 0 is row `offset` of `array`. Throws InvalidArgument if the array is malformed.
  ArrowColumn(const Type& type, const ArrowSchema& schema, const ArrowArray& array, size_t offset);
  ArrowColumn(const Type& type, const Column& column) : values_(std::in_place, type, column) {}

  std::optional<size_t> first_null(size_t rows) const;
  size_t value_bytes(size_t first, size_t count) const;
  size_t estimate_value_bytes(size_t first, size_t count) const;

  // Returns false if `out` would get more than `max_text_bytes`.
  bool append_to(Column& out, size_t first, size_t count, size_t max_text_bytes) const;

 private:
  struct Indirection {
    FlatArray integers;  // Indices into a dictionary, or the ends of runs.
    bool has_runs;
    size_t offset;  // For runs.
    size_t target_length;
  };

  // Where in `values_` some rows are.
  std::vector<size_t> locate(size_t first, size_t count) const;

  size_t offset_ = 0;
  std::vector<Indirection> indirections_;
  std::optional<FlatArray> values_;
};

}  // namespace zebra
