#pragma once

#include <functional>
#include <vector>

#include "format/predicate/condition.h"

namespace zebra {

// Appends the columns that `condition` reads, some of them perhaps more than once.
void list_columns(const Condition& condition, std::vector<size_t>& columns);

// Whether a row could pass, given which tests one could pass.
bool may_pass(const Condition& condition,
              const std::function<bool(const ColumnTest&)>& may_pass_test);

// Puts cheap terms first, so that dear ones see fewer rows. No result changes.
void order_by_cost(Condition& condition);

}  // namespace zebra
