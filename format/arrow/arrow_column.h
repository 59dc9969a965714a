#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "format/arrow/child_rows.h"
#include "format/arrow/flat_array.h"

namespace zebra {

// Borrows one column of a record batch, in any layout: a flat array, seen through any dictionaries
// and run ends, and the same for each of its children.
class ArrowColumn {
 public:
  // Row 0 is row `offset` of `array`. Throws InvalidArgument if the array is malformed.
  ArrowColumn(const Type& type, const ArrowSchema& schema, const ArrowArray& array, size_t offset);
  ArrowColumn(const Type& type, const Column& column);

  // A null where `field`, or a field within it, is NOT NULL. What lies within a null does not
  // count.
  struct Null {
    const Field* field;
    size_t row;
  };
  std::optional<Null> first_forbidden_null(const Field& field, size_t rows) const;

  // As those of ArrowBatch.
  size_t plain_bytes(size_t first, size_t count) const;
  size_t estimate_bytes(size_t first, size_t count) const;

  // Returns false if `out` would get more text or items than `max_text_bytes` allows.
  bool append_to(Column& out, size_t first, size_t count, size_t max_text_bytes) const;

 private:
  using Rows = std::vector<size_t>;  // Any of them may be FlatArray::kNull.
  using Measure = size_t (ArrowColumn::*)(size_t, size_t) const;

  struct Indirection {
    FlatArray integers;  // Indices into a dictionary, or the ends of runs.
    bool has_runs;
    size_t offset;  // For runs.
    size_t target_length;
  };

  // Where in `values_` some rows are.
  Rows locate(Rows rows) const;
  bool is_null(size_t located) const {
    return located == FlatArray::kNull || values_->is_null(located);
  }

  // Whether consecutive rows lie together, as do their children's.
  bool is_contiguous() const;

  // Calls `visit` with pieces of the children's rows that belong to `located`, as long as it
  // returns true. Fillers are the nulls that a null record or fixed-size list holds.
  template <typename Visit>
  bool for_each_child_piece(const Rows& located, bool with_fillers, Visit visit) const;

  bool may_have_forbidden_null(const Field& field) const;
  const Field* forbidden_null(const Field& field, const Rows& rows) const;
  size_t contiguous_bytes(size_t first, size_t count, Measure measure) const;
  size_t picked_bytes(const Rows& rows) const;
  bool has_room(const Column& out, size_t child_rows, size_t max_text_bytes) const;
  bool append_picked(Column& out, const Rows& rows, size_t max_text_bytes) const;

  size_t offset_ = 0;
  size_t row_bytes_;
  std::vector<Indirection> indirections_;
  std::optional<FlatArray> values_;
  std::optional<ChildRows> child_rows_;  // For a nested type.
  std::vector<ArrowColumn> children_;
};

}  // namespace zebra
