#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "format/key/key_order.h"
#include "format/key/row_order.h"
#include "format/schema/selector.h"
#include "meta/cell_view.h"
#include "reader/filter/cell_walk.h"
#include "reader/open_union.h"

namespace zebra {

// What every scan of cells needs to know of a table or union. Thread-safe.
struct CellTable : std::enable_shared_from_this<CellTable> {
  // Throws InvalidArgument if the qualifiers of a union's tables collide, or if there are versions
  // and this process lacks the comparator that tells their keys apart.
  explicit CellTable(const OpenUnion& source);

  bool versioned() const { return version_column.has_value(); }

  // A Bytes column, from a batch that starts with the key columns.
  Column row_keys(const Batch& batch) const;

  std::shared_ptr<const TableDefinition> definition;
  std::vector<Selector> key_columns;  // The sort columns, or the row ID.
  std::vector<CellSource> sources;
  std::vector<WalkFamily> families;
  std::optional<KeyOrder> key_order;

  // Only a versioned table has these. The order is that of batches that start with the key columns.
  std::optional<Selector> version_column;
  std::optional<RowOrder> versioned_order;

  bool keys_are_bytes = false;  // Two keys are equal only if their bytes are.
  bool may_lack_cells = false;  // A row may have none.
};

// Made at the first call, and then kept with `source`.
const CellTable& cell_table(const OpenUnion& source);

}  // namespace zebra
