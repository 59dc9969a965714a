#pragma once

#include "format/language/lexer.h"
#include "format/predicate/condition.h"
#include "reader/where/operand.h"

namespace zebra {

// Reads what follows `subject LIKE`. What the pattern starts with becomes a range, with which
// pages can be skipped.
Condition parse_like(Lexer& lexer, const Operand& subject, bool negated);

}  // namespace zebra
