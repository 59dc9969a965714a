#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "format/predicate/condition.h"
#include "zebra/schema.h"

// Data files hold only scalar *stored columns*, each with a length of its own:
//
//   a scalar               its values
//   a record, list or map  if it can be null, a *presence* column that is null where it is
//   a list or map          also its *ends*: how many items the stripe has up to and with each value
//
// What lies under a null record or fixed-size list is null, so a field can be read and tested
// without its parents. A null list has no items. A split map is several maps, its *shares*.

namespace zebra {

// The stored columns of one field, or of as much of it as a scan wants.
struct StoredNode {
  // A field that the table lacks or has dropped. It reads as null.
  static StoredNode absent(const Field& field) { return {.field = &field, .is_absent = true}; }

  const Type& type() const { return field->type; }

  // The stored column that is null where the field is. Unset if it is absent, or never null.
  std::optional<size_t> column_of_nulls() const {
    if (!type().is_nested()) return column;
    return presence.empty() ? std::nullopt : std::optional(presence[0]);
  }

  // Of a map that is not split, or of a share.
  const StoredNode& map_keys() const { return children[0].children[0]; }
  const StoredNode& map_values() const { return children[0].children[1]; }

  // The share of a map that would hold `key`: itself if it is not split, and null if it is dropped.
  const StoredNode* share_of(const std::string& key) const;

  // Leaves of a map only the entries that have a value, and a key in `wanted`, which ascend.
  void keep_keys(const std::vector<TextRange>& wanted);

  // Appends those that reading it needs.
  void list_columns(std::vector<size_t>& columns) const;

  const Field* field = nullptr;
  bool is_absent = false;
  std::optional<uint32_t> column;  // Its values or ends.
  std::vector<uint32_t> presence;  // A copy in each group that holds a part of it.
  std::vector<StoredNode> children;

  std::vector<StoredNode> shares;
  std::vector<std::string> keys;  // Of a share, ascending. The last share has none, and all others.

  std::optional<ColumnTest> key_test;  // Set by `keep_keys`.
};

}  // namespace zebra
