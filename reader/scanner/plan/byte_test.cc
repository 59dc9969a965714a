#include "reader/scanner/plan/byte_test.h"

#include <algorithm>

#include "format/base/after_prefix.h"
#include "reader/where/combine.h"
#include "reader/where/compare.h"

namespace zebra {
namespace {

// Conditions on one column know how to join ranges.
ByteRanges ranges_in(Condition condition) {
  auto* test = std::get_if<ColumnTest>(&condition.node);
  return test == nullptr ? ByteRanges() : std::move(std::get<InTextRanges>(test->test).ranges);
}

Relation relation_of(CompareOp op) {
  const bool or_equal = op == CompareOp::LessOrEqual || op == CompareOp::GreaterOrEqual;
  return {.less = op <= CompareOp::LessOrEqual || op == CompareOp::NotEqual,
          .equal = op == CompareOp::Equal || or_equal,
          .greater = op >= CompareOp::NotEqual};
}

}  // namespace

bool is_all(const ByteRanges& ranges) {
  return ranges.size() == 1 && ranges[0].low.empty() && !ranges[0].high;
}

TextRange just(const std::string& bytes) { return {bytes, bytes + '\0'}; }

TextRange starting_with(const std::string& prefix) { return {prefix, after_prefix(prefix)}; }

TextRange between(const std::string& low, bool include_low, const std::string& high,
                  bool include_high) {
  TextRange range{.low = low.empty() || include_low ? low : low + '\0'};
  if (!high.empty()) range.high = include_high ? high + '\0' : high;
  return range;
}

ByteRanges unite(std::vector<TextRange> ranges) {
  std::erase_if(ranges, [](const TextRange& each) { return each.high && *each.high <= each.low; });
  return ranges_in(in_ranges(0, std::move(ranges)));
}

ByteRanges intersect(ByteRanges a, ByteRanges b) {
  if (is_all(a)) return b;
  if (is_all(b)) return a;
  std::vector<Condition> both;
  both.push_back(in_ranges(0, std::move(a)));
  both.push_back(in_ranges(0, std::move(b)));
  return ranges_in(all_of(std::move(both)));
}

ByteRanges complement(const ByteRanges& ranges) {
  std::vector<TextRange> gaps = all_bytes();
  for (const TextRange& range : ranges) {
    gaps.back().high = range.low;
    if (range.high) gaps.push_back({.low = *range.high});
  }
  return unite(std::move(gaps));
}

ByteRanges without_prefix(const ByteRanges& ranges, const std::string& prefix) {
  ByteRanges inside = intersect(ranges, {starting_with(prefix)});
  for (auto& [low, high] : inside) {
    low.erase(0, prefix.size());
    high = high && high->starts_with(prefix) ? std::optional(high->substr(prefix.size()))
                                             : std::nullopt;
  }
  return inside;
}

size_t ends_before(const ByteRanges& ranges, std::string_view bytes) {
  const auto range = std::ranges::partition_point(
      ranges, [&](const TextRange& each) { return each.high && *each.high <= bytes; });
  const bool inside = range != ranges.end() && range->low <= bytes;
  return 2 * static_cast<size_t>(range - ranges.begin()) + (inside ? 1 : 0);
}

ByteTest ByteTest::of(const CellTest& test) {
  const auto* builtin = dynamic_cast<const BuiltinComparator*>(test.comparator.get());
  const auto is = [&](ComparatorKind kind) {
    return builtin != nullptr && builtin->kind() == kind;
  };
  if (is(ComparatorKind::Binary) || is(ComparatorKind::BinaryPrefix)) {
    const std::string& operand = builtin->operand();
    const TextRange equal = is(ComparatorKind::Binary) ? just(operand) : starting_with(operand);
    return {.ranges = ranges_in(compare_text(0, relation_of(test.op), equal))};
  }
  return {.rest = [test](std::string_view bytes) { return test.passes(bytes); },
          .may_throw = !is(ComparatorKind::Substring),
          .comparator = builtin};
}

ByteTest ByteTest::of(const FuzzyRowFilter& filter) {
  std::vector<TextRange> fixed_starts;
  fixed_starts.reserve(filter.patterns.size());
  for (const auto& [key, mask] : filter.patterns) {
    fixed_starts.push_back(starting_with(key.substr(0, mask.find_first_not_of('\0'))));
  }
  const auto fuzzy = std::make_shared<const FuzzyRowFilter>(filter);
  return {.ranges = unite(std::move(fixed_starts)),
          .rest = [fuzzy](std::string_view key) { return fuzzy->matches(key); },
          .fuzzy = fuzzy.get()};
}

}  // namespace zebra
