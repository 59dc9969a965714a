#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "format/key/key_order.h"

namespace zebra {

// The stored columns that a sorted table is searched by; see spec/keys.md.
struct KeyLayout {
  KeyOrder order;
  std::vector<size_t> values;   // Of each sort column.
  std::vector<size_t> samples;  // Its key index, in the same group.

  // The Bloom filter holds the first sort columns, as far as they lie in its group, so that it
  // tells nothing of a group that may be secured, and as far as their equal values have one form.
  size_t filtered_terms = 0;
  std::optional<size_t> filter;
};

}  // namespace zebra
