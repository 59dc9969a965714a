#pragma once

#include "format/language/lexer.h"
#include "format/predicate/condition.h"
#include "reader/where/operand.h"

namespace zebra {

// The outcomes of a comparison that an operator accepts.
struct Relation {
  bool less = false;
  bool equal = false;
  bool greater = false;

  constexpr Relation operator!() const { return {!less, !equal, !greater}; }
};

constexpr Relation kLess{.less = true};
constexpr Relation kEqual{.equal = true};
constexpr Relation kGreater{.greater = true};

// The condition that `left` stands in `relation` to `right`. Fails through `lexer` if the two
// cannot be compared.
Condition compare(const Lexer& lexer, const Operand& left, Relation relation, const Operand& right);

// For a text column, taking the values in `equal` as equal and the others as less or greater.
Condition compare_text(size_t column, Relation relation, const TextRange& equal);

}  // namespace zebra
