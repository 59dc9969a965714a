#include "reader/where/combine.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <type_traits>
#include <utility>

namespace zebra {
namespace {

// The first value after a range, if there is one, and how to end a range before a value.
std::optional<Int128> end_of(const OrdinalRange& range) { return range.high + 1; }
std::optional<std::string> end_of(TextRange& range) { return std::move(range.high); }
void end_before(OrdinalRange& range, Int128 end) { range.high = end - 1; }
void end_before(TextRange& range, const std::string& end) { range.high = end; }

// What lies in at least `times` of the ranges, as ranges that ascend and do not touch.
template <typename Range>
std::vector<Range> covered(std::vector<Range> ranges, ptrdiff_t times) {
  std::vector<std::pair<decltype(Range::low), ptrdiff_t>> edges;
  for (Range& range : ranges) {
    edges.emplace_back(std::move(range.low), 1);
    if (auto end = end_of(range)) edges.emplace_back(std::move(*end), -1);
  }
  std::sort(edges.begin(), edges.end());
  ranges.clear();
  ptrdiff_t depth = 0;
  bool inside = false;
  for (size_t i = 0; i < edges.size(); ++i) {
    const auto& [at, step] = edges[i];
    depth += step;
    if ((i + 1 < edges.size() && edges[i + 1].first == at) || inside == (depth >= times)) continue;
    inside = !inside;
    if (inside) {
      ranges.push_back({at, {}});
    } else {
      end_before(ranges.back(), at);
    }
  }
  return ranges;
}

template <typename Test>
Condition range_test(size_t column, Test test, ptrdiff_t times) {
  test.ranges = covered(std::move(test.ranges), times);
  return test.ranges.empty() ? constant(false) : Condition{ColumnTest{column, std::move(test)}};
}

// Replaces the `Test`s on each column by one, in the place of the first.
template <typename Test>
void merge_tests(std::vector<Condition>& terms, bool all) {
  struct Merged {
    size_t position;
    ptrdiff_t count = 0;
    Test test;
  };
  std::map<size_t, Merged> by_column;
  std::vector<Condition> kept;
  for (Condition& term : terms) {
    auto* on_column = std::get_if<ColumnTest>(&term.node);
    Test* test = on_column == nullptr ? nullptr : std::get_if<Test>(&on_column->test);
    if (test == nullptr) {
      kept.push_back(std::move(term));
      continue;
    }
    Merged& merged = by_column.try_emplace(on_column->column, Merged{kept.size()}).first->second;
    if (merged.count++ == 0) kept.emplace_back();
    std::ranges::move(test->ranges, std::back_inserter(merged.test.ranges));
  }
  for (auto& [column, merged] : by_column) {
    kept[merged.position] = range_test(column, std::move(merged.test), all ? merged.count : 1);
  }
  terms = std::move(kept);
}

template <typename Junction, typename Opposite>
Condition join(std::vector<Condition> terms) {
  if (terms.size() == 1) return std::move(terms[0]);
  std::vector<Condition> flat;
  for (Condition& term : terms) {
    if (auto* nested = std::get_if<Junction>(&term.node)) {
      std::ranges::move(nested->terms, std::back_inserter(flat));
    } else {
      flat.push_back(std::move(term));
    }
  }
  merge_tests<InOrdinalRanges>(flat, std::is_same_v<Junction, AllOf>);
  merge_tests<InTextRanges>(flat, std::is_same_v<Junction, AllOf>);
  for (const Condition& term : flat) {
    const auto* opposite = std::get_if<Opposite>(&term.node);
    if (opposite != nullptr && opposite->terms.empty()) return {Opposite{}};
  }
  return flat.size() == 1 ? std::move(flat[0]) : Condition{Junction{std::move(flat)}};
}

}  // namespace

Condition constant(bool passes) { return passes ? Condition{AllOf{}} : Condition{AnyOf{}}; }

Condition in_ranges(size_t column, std::vector<OrdinalRange> ranges) {
  return range_test(column, InOrdinalRanges{std::move(ranges)}, 1);
}

Condition in_ranges(size_t column, std::vector<TextRange> ranges) {
  return range_test(column, InTextRanges{std::move(ranges)}, 1);
}

Condition all_of(std::vector<Condition> terms) { return join<AllOf, AnyOf>(std::move(terms)); }
Condition any_of(std::vector<Condition> terms) { return join<AnyOf, AllOf>(std::move(terms)); }

}  // namespace zebra
