#pragma once

#include <span>
#include <vector>

#include "format/schema/selector.h"
#include "reader/open_union.h"
#include "reader/scanner/plan/predicate.h"

namespace zebra {

// A predicate on stored rows, in the form that runs on pages.
struct RowConditions {
  std::vector<Condition> tables;  // Each passes at least the rows that the predicate does.
  bool exact = true;              // They pass no others.
};

RowConditions bind_rows(const Predicate& predicate, const OpenUnion& source,
                        std::span<const CellSource> sources);

// What reads all that a source holds, and of a map perhaps more.
Selector selector_of(const CellSource& source);

}  // namespace zebra
