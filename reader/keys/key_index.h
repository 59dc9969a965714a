#pragma once

#include <cstdint>
#include <span>

#include "format/key/key_layout.h"
#include "reader/keys/cached_table.h"

namespace zebra {

// Finds keys in a sorted table. It touches only the groups of the sort columns that it is given
// values for. Thread-safe, and cheap to make. Throws Corruption.
class KeyIndex {
 public:
  // Borrows `table`, which must be sorted.
  explicit KeyIndex(const OpenTable& table)
      : parts_(cached_table(table)), layout_(*table.layout->keys()) {}

  const KeyOrder& order() const { return layout_.order; }

  // How many rows come before that place.
  uint64_t find(const KeyBound& bound) const;

  // The rows whose keys start with `values`. If there are none, the range is anywhere. It helps
  // to name the stored columns that will be read at those rows.
  RowRange find_rows(const KeyValues& values, std::span<const size_t> wanted_next = {}) const;

  // The first `terms` values of a row's key.
  KeyValues key_at(uint64_t row, size_t terms) const;

 private:
  struct Stripe {
    const CachedKeys& keys;
    uint64_t first_row;
  };

  // The first whose last key lies behind the place, or else the table's last.
  Stripe find_stripe(const KeyValues& values, bool after) const;

  const CachedTable& parts_;
  const KeyLayout& layout_;
};

}  // namespace zebra
