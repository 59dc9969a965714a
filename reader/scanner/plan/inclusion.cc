#include "reader/scanner/plan/inclusion.h"

#include <algorithm>

namespace zebra {
namespace {

using Kind = Predicate::Kind;

std::optional<Predicate> key_test(const Filter& filter) {
  if (const auto* row = filter_as<RowFilter>(filter)) {
    return Predicate::test(Kind::Key, ByteTest::of(row->test));
  }
  if (const auto* prefix = filter_as<PrefixFilter>(filter)) {
    return Predicate::test(Kind::Key, {starting_with(prefix->prefix)});
  }
  if (const auto* fuzzy = filter_as<FuzzyRowFilter>(filter)) {
    return Predicate::test(Kind::Key, ByteTest::of(*fuzzy));
  }
  if (const auto* random = filter_as<RandomRowFilter>(filter)) {
    const auto keeps = [copy = *random](std::string_view key) { return copy.keeps(key); };
    return Predicate::test(Kind::Key, ByteTest{.rest = keeps});
  }
  const auto* multi = filter_as<MultiRowRangeFilter>(filter);
  if (multi == nullptr) return std::nullopt;
  std::vector<TextRange> ranges;
  ranges.reserve(multi->ranges.size());
  for (const auto& [start, include_start, stop, include_stop] : multi->ranges) {
    ranges.push_back(between(start, include_start, stop, include_stop));
  }
  return Predicate::test(Kind::Key, std::move(ranges));
}

// Those that jump.
std::optional<Predicate> column_test(const Filter& filter) {
  if (const auto* family = filter_as<FamilyFilter>(filter)) {
    return Predicate::test(Kind::Family, ByteTest::of(family->test));
  }
  if (const auto* prefix = filter_as<ColumnPrefixFilter>(filter)) {
    return Predicate::test(Kind::Qualifier, {starting_with(prefix->prefix)});
  }
  if (const auto* several = filter_as<MultipleColumnPrefixFilter>(filter)) {
    std::vector<TextRange> ranges(several->prefixes.size());
    std::ranges::transform(several->prefixes, ranges.begin(), starting_with);
    return Predicate::test(Kind::Qualifier, ranges.empty() ? all_bytes() : std::move(ranges));
  }
  if (const auto* range = filter_as<ColumnRangeFilter>(filter)) {
    return Predicate::test(
        Kind::Qualifier, {between(range->min, range->include_min, range->max, range->include_max)});
  }
  const auto* value = filter_as<ColumnValueFilter>(filter);
  if (value == nullptr) return std::nullopt;
  return Predicate::all({Predicate::column(value->family, value->qualifier),
                         Predicate::test(Kind::Value, ByteTest::of(value->test))});
}

Inclusion of_list(const std::vector<FilterPtr>& members, bool all, const Walking& how) {
  Inclusion list;
  std::vector<Predicate> terms;
  for (const FilterPtr& member : members) {
    Inclusion inclusion = inclusion_of(*member, how);
    terms.push_back(std::move(inclusion.cells));
    list.pure = list.pure && inclusion.pure;
    list.jumps = list.jumps || inclusion.jumps;
  }
  if (!terms.empty()) list.cells = (all ? Predicate::all : Predicate::any)(std::move(terms));
  return list;
}

}  // namespace

Predicate timestamp_in(std::vector<OrdinalRange> ranges, bool versioned) {
  std::erase_if(ranges, [](const OrdinalRange& range) { return range.low > range.high; });
  if (versioned) return {.kind = Kind::Timestamp, .timestamps = std::move(ranges)};
  return Predicate::constant(std::ranges::count(ranges, 0, &OrdinalRange::low) != 0);
}

Inclusion inclusion_of(const Filter& filter, const Walking& how) {
  if (std::optional<Predicate> key = key_test(filter)) return {std::move(*key)};
  if (const auto* stop = filter_as<InclusiveStopFilter>(filter)) {
    const TextRange range = how.reversed ? TextRange{stop->row} : TextRange{"", stop->row + '\0'};
    return {Predicate::test(Kind::Key, {range})};
  }
  if (const auto* qualifier = filter_as<QualifierFilter>(filter)) {
    return {Predicate::test(Kind::Qualifier, ByteTest::of(qualifier->test))};
  }
  if (const auto* value = filter_as<ValueFilter>(filter)) {
    return {Predicate::test(Kind::Value, ByteTest::of(value->test))};
  }
  if (std::optional<Predicate> column = column_test(filter)) {
    return {.cells = std::move(*column), .jumps = true};
  }
  if (const auto* listed = filter_as<TimestampsFilter>(filter)) {
    std::vector<OrdinalRange> ranges;
    ranges.reserve(listed->timestamps.size());
    for (const int64_t timestamp : listed->timestamps) ranges.push_back({timestamp, timestamp});
    return {.cells = timestamp_in(std::move(ranges), how.versioned), .jumps = true};
  }
  if (const auto* all = filter_as<AllFilters>(filter)) return of_list(all->members, true, how);
  if (const auto* any = filter_as<AnyFilter>(filter)) return of_list(any->members, false, how);
  return {.pure = false, .jumps = true};
}

}  // namespace zebra
