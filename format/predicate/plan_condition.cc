#include "format/predicate/plan_condition.h"

#include <algorithm>

namespace zebra {
namespace {

// The terms of AllOf or AnyOf; null for any other node.
template <typename MaybeConst>
auto* terms_of(MaybeConst& condition) {
  auto* all = std::get_if<AllOf>(&condition.node);
  auto* any = std::get_if<AnyOf>(&condition.node);
  return all != nullptr ? &all->terms : any != nullptr ? &any->terms : nullptr;
}

// Requires the terms to be in order already.
int cost_of(const Condition& condition) {
  if (const auto* terms = terms_of(condition)) return terms->empty() ? 0 : cost_of(terms->back());
  const auto* test = std::get_if<ColumnTest>(&condition.node);
  if (test == nullptr) return std::holds_alternative<AnyItem>(condition.node) ? 3 : 2;
  if (std::holds_alternative<OpaqueTest>(test->test)) return 4;
  if (std::holds_alternative<Like>(test->test)) return 3;
  return std::holds_alternative<InTextRanges>(test->test) ? 1 : 0;
}

}  // namespace

void list_columns(const Condition& condition, std::vector<size_t>& columns) {
  if (const auto* terms = terms_of(condition)) {
    for (const Condition& term : *terms) list_columns(term, columns);
  } else if (const auto* test = std::get_if<ColumnTest>(&condition.node)) {
    columns.push_back(test->column);
  } else if (const auto* items = std::get_if<AnyItem>(&condition.node)) {
    columns.push_back(items->ends);
    for (const Condition& term : items->terms) list_columns(term, columns);
  } else {
    const auto& comparison = std::get<ColumnComparison>(condition.node);
    columns.insert(columns.end(), {comparison.left, comparison.right});
  }
}

bool may_pass(const Condition& condition,
              const std::function<bool(const ColumnTest&)>& may_pass_test) {
  const auto term_may_pass = [&](const Condition& term) { return may_pass(term, may_pass_test); };
  if (const auto* all = std::get_if<AllOf>(&condition.node))
    return std::ranges::all_of(all->terms, term_may_pass);
  if (const auto* any = std::get_if<AnyOf>(&condition.node))
    return std::ranges::any_of(any->terms, term_may_pass);
  if (const auto* items = std::get_if<AnyItem>(&condition.node))
    return items->negated || std::ranges::all_of(items->terms, term_may_pass);
  const auto* test = std::get_if<ColumnTest>(&condition.node);
  return test == nullptr || may_pass_test(*test);
}

void order_by_cost(Condition& condition) {
  auto* terms = terms_of(condition);
  if (terms == nullptr) return;
  for (Condition& term : *terms) order_by_cost(term);
  std::ranges::stable_sort(*terms, {}, cost_of);
}

}  // namespace zebra
