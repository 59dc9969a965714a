#pragma once

#include "reader/scanner/plan/predicate.h"
#include "zebra/filter.h"

namespace zebra {

// Which cells a filter includes.
struct Inclusion {
  Predicate cells;  // It includes no others.

  // It includes all of those whatever else it sees, jumps over and vetoes none, and changes none.
  bool pure = true;

  // In a row of which it includes a cell, it may jump past a column.
  bool jumps = false;
};

struct Walking {
  bool versioned = false;
  bool reversed = false;
};

Inclusion inclusion_of(const Filter& filter, const Walking& how);

// The test of a cell's timestamp, which is 0 unless the table is `versioned`.
Predicate timestamp_in(std::vector<OrdinalRange> ranges, bool versioned);

}  // namespace zebra
