#pragma once

#include <string>
#include <utility>
#include <vector>

#include "format/key/row_order.h"
#include "format/scan/open_stripe.h"

namespace zebra {

struct CheckedKeys {
  std::vector<std::pair<size_t, std::string>> problems;  // Each with its stored column.
  std::string place;                                     // The stripe's file and rows.
  Batch first_key;                                       // Both only if the order was checked.
  Batch last_key;
};

// Holds the key index and the Bloom filter of a stripe against its sort columns, and checks their
// order unless `order`, which is for batches of keys, is null. Throws if a page cannot be read.
CheckedKeys verify_keys(const OpenStripe& stripe, uint64_t first_row, const RowOrder* order);

// Throws Corruption unless the one stripe may come before the other.
void require_in_order(const CheckedKeys& before, const CheckedKeys& after, const RowOrder& order);

}  // namespace zebra
