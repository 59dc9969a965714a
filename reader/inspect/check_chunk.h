#pragma once

#include <string>

#include "format/scan/open_stripe.h"
#include "reader/inspect/findings.h"

namespace zebra {

// A stripe that is being verified.
struct StripeAt {
  // Where a problem is, if it lies anywhere in that stored column of the stripe.
  Problem place(size_t column) const;

  OpenStripe stripe;
  std::string part;
  RowRange rows;  // Of the part.
};

// What the nesting of a stored column depends on.
struct ChunkShape {
  size_t length = 0;
  Buffer valid;  // A bit for each value that is not null.
  Buffer ends;   // If that is its role, its values.
};

// Decodes each page of a stored column, and holds it against its statistics and its type. Returns
// whether all is well. Then it has filled `shape`, unless that is null.
bool check_chunk(const StripeAt& at, size_t column, Verification& found, ChunkShape* shape);

}  // namespace zebra
