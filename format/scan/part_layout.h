#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "format/key/key_layout.h"
#include "format/nest/placement.h"
#include "format/nest/stored_node.h"
#include "zebra/schema.h"

namespace zebra {

enum class ColumnRole : uint8_t { Values, Presence, Ends, KeySamples, KeyFilter };

struct StoredColumn {
  const Field* field;  // A scalar. Within a nested column it has a name such as `log[].time`.
  uint32_t top;        // The position in the schema of the column that it belongs to.
  uint32_t group;
  uint32_t position;  // Among the stored columns of the group's files.
  ColumnRole role;
  bool per_row;  // If not, it has a value for each item of a list, or serves the search for keys.
};

// The stored columns of a table (see stored_node.h), and where they are. All parts share one.
// They are numbered in schema order, so in a flat table a column's number is its position.
class PartLayout {
 public:
  // `placement` places all of `schema`. `dropped` has a flag for each group.
  PartLayout(Schema schema, const Placement& placement, std::vector<bool> dropped,
             const std::optional<SortInfo>& sort = {});
  // All in one group.
  explicit PartLayout(const Schema& schema);
  PartLayout(const PartLayout&) = delete;

  const Schema& schema() const { return schema_; }

  // The same, but a field that was dropped is nullable.
  Schema readable_schema() const;

  size_t num_columns() const { return columns_.size(); }
  const StoredColumn& column(size_t number) const { return columns_[number]; }

  // The stored columns of each group, in the order of its files.
  const std::vector<std::vector<size_t>>& groups() const { return groups_; }
  bool is_dropped(size_t group) const { return dropped_[group]; }

  // The first stored column of a schema position; for a scalar, the only one.
  size_t values_of(size_t position) const { return first_columns_[position]; }

  // How the column at a schema position is stored, without what was dropped.
  StoredNode node(size_t position) const;

  // Unset if the table is not sorted. What is stored only for its sake comes last in each group.
  const std::optional<KeyLayout>& keys() const { return keys_; }

 private:
  class Builder;

  void add_key_columns(const SortInfo& sort);

  Schema schema_;
  std::vector<bool> dropped_;
  std::vector<StoredColumn> columns_;
  std::vector<std::vector<size_t>> groups_;
  std::vector<uint32_t> first_columns_;
  std::deque<Field> inner_fields_;
  std::unordered_map<size_t, StoredNode> nested_;
  std::optional<KeyLayout> keys_;
};

}  // namespace zebra
