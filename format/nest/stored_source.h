#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "format/column/selection.h"
#include "format/encoding/page_size.h"
#include "format/predicate/condition.h"
#include "format/scan/part_layout.h"
#include "zebra/batch.h"

namespace zebra {

// The stored columns of one stripe, wherever they are kept.
//
// Calls speak of a *window* of a column: some values from `first` on. `first` is a multiple of
// the source's step, and so is the window's end unless it reaches the column's; it may pass that
// end. A *mask* has a bit for each value of the window, and the slack of a Buffer.
class StoredSource {
 public:
  virtual ~StoredSource() = default;

  virtual const PartLayout& layout() const = 0;

  // A power of two.
  virtual size_t window_step() const { return kMaxPageRows; }

  // A hint that `node` is about to be read from value `first` on.
  virtual void expect(const StoredNode& node, size_t first);

  // False only if the column has no null in the stripe.
  virtual bool may_have_nulls(size_t column) = 0;

  // The wanted values, at least one, in their stored form; without buffers if the column holds only
  // nulls. Fails if one lies past the end of the column.
  virtual Column read(size_t column, size_t first, const Selection& wanted) = 0;

  // Clears the bits of values that are known, without reading them, to fail `test`.
  virtual void prune(const ColumnTest& test, size_t first, size_t count, uint8_t* mask);

  // Clears the bits of all values that fail `test`. Requires a bit to be set.
  virtual void filter(const ColumnTest& test, size_t first, size_t count, uint8_t* mask);

  // Throws Corruption, naming the file and the column.
  [[noreturn]] virtual void fail(size_t column, std::string_view problem) = 0;
};

}  // namespace zebra
