#include "reader/filter/language/spellings.h"

#include <algorithm>

#include "zebra/filters.h"

namespace zebra {
namespace {

using Next = Syntax::Next;

template <typename Arguments, typename Spell>
constexpr Spelling spelled(std::string_view usage, Spell) {
  return {usage,
          [](Syntax& syntax) {
            Arguments arguments;
            Spell()(syntax, arguments);
            return syntax.finish([&] { return make_filter(std::move(arguments)); });
          },
          [](const Filter& filter, Syntax& syntax) {
            const Arguments* found = filter_as<Arguments>(filter);
            if (found == nullptr) return false;
            Arguments arguments = *found;
            Spell()(syntax, arguments);
            return true;
          }};
}

template <typename T>
T& present(std::optional<T>& optional) {
  return optional ? *optional : optional.emplace();
}

constexpr auto kTest = [](Syntax& s, auto& f) { s(f.test); };
constexpr auto kPrefix = [](Syntax& s, auto& f) { s(f.prefix); };
constexpr auto kMembers = [](Syntax& s, auto& f) { s.each(f.members); };

constexpr auto kSingleColumn = [](Syntax& s, SingleColumnValueFilter& f) {
  s(f.family, f.qualifier, f.test);
  if (s.has(f.filter_if_missing || !f.latest_version_only)) {
    s(f.filter_if_missing, f.latest_version_only);
  }
};

constexpr auto kDependentColumn = [](Syntax& s, DependentColumnFilter& f) {
  s(f.family, f.qualifier);
  if (s.has(f.drop_column || f.test)) s(f.drop_column);
  if (s.has(f.test.has_value())) s.unchecked_argument(present(f.test));
};

constexpr auto kPagination = [](Syntax& s, ColumnPaginationFilter& f) {
  s(f.limit);
  s.has(Next::Text, f.first_qualifier.has_value()) ? s(present(f.first_qualifier)) : s(f.offset);
};

// A mask may be written in digits or in bytes.
constexpr auto kFuzzy = [](Syntax& s, FuzzyRowFilter& f) {
  s.each(f.patterns, [&](FuzzyRowFilter::Pattern& pattern) {
    for (char& c : pattern.mask) c = static_cast<char>(c + '0');
    s(pattern.key, pattern.mask);
    std::ranges::replace(pattern.mask, '0', '\0');
    std::ranges::replace(pattern.mask, '1', '\1');
  });
};

constexpr auto kRanges = [](Syntax& s, MultiRowRangeFilter& f) {
  s.each(f.ranges, [&](MultiRowRangeFilter::Range& range) {
    s(range.start);
    if (s.has(Next::Flag, true)) {
      s(range.include_start, range.stop, range.include_stop);
    } else {
      range = MultiRowRangeFilter::Range::with_prefix(range.start);
    }
  });
};

constexpr auto kRandom = [](Syntax& s, RandomRowFilter& f) {
  s(f.chance);
  if (s.has(f.seed.has_value())) s(present(f.seed));
};

constexpr auto kKeyOnly = [](Syntax& s, KeyOnlyFilter& f) {
  if (s.has(f.length_as_value)) s(f.length_as_value);
};

// clang-format off
constexpr std::array kSpellings = {
    spelled<RowFilter>("RowFilter(op, 'comparator')", kTest),
    spelled<PrefixFilter>("PrefixFilter('prefix')", kPrefix),
    spelled<InclusiveStopFilter>("InclusiveStopFilter('row')", [](Syntax& s, auto& f) { s(f.row); }),
    spelled<FuzzyRowFilter>("FuzzyRowFilter('key', 'mask', ...)", kFuzzy),
    spelled<MultiRowRangeFilter>(
        "MultiRowRangeFilter('start', includeStart, 'stop', includeStop or 'prefix', ...)", kRanges),
    spelled<RandomRowFilter>("RandomRowFilter(chance[, seed])", kRandom),
    spelled<PageFilter>("PageFilter(rows)", [](Syntax& s, auto& f) { s(f.rows); }),
    spelled<FamilyFilter>("FamilyFilter(op, 'comparator')", kTest),
    spelled<QualifierFilter>("QualifierFilter(op, 'comparator')", kTest),
    spelled<ColumnPrefixFilter>("ColumnPrefixFilter('prefix')", kPrefix),
    spelled<MultipleColumnPrefixFilter>("MultipleColumnPrefixFilter('prefix', ...)",
        [](Syntax& s, auto& f) { s.each(f.prefixes); }),
    spelled<ColumnRangeFilter>("ColumnRangeFilter('min', includeMin, 'max', includeMax)",
        [](Syntax& s, auto& f) { s(f.min, f.include_min, f.max, f.include_max); }),
    spelled<ColumnPaginationFilter>("ColumnPaginationFilter(limit, offset or 'qualifier')",
        kPagination),
    spelled<ColumnCountGetFilter>("ColumnCountGetFilter(limit)",
        [](Syntax& s, auto& f) { s(f.limit); }),
    spelled<FirstKeyOnlyFilter>("FirstKeyOnlyFilter()", [](Syntax&, auto&) {}),
    spelled<FirstKeyValueMatchingQualifiersFilter>(
        "FirstKeyValueMatchingQualifiersFilter('qualifier', ...)",
        [](Syntax& s, auto& f) { s.each(f.qualifiers); }),
    spelled<ValueFilter>("ValueFilter(op, 'comparator')", kTest),
    spelled<ColumnValueFilter>("ColumnValueFilter('family', 'qualifier', op, 'comparator')",
        [](Syntax& s, auto& f) { s(f.family, f.qualifier, f.test); }),
    spelled<SingleColumnValueFilter>(
        "SingleColumnValueFilter('family', 'qualifier', op, 'comparator'"
        "[, filterIfMissing, latestVersionOnly])", kSingleColumn),
    spelled<SingleColumnValueExcludeFilter>(
        "SingleColumnValueExcludeFilter('family', 'qualifier', op, 'comparator'"
        "[, filterIfMissing, latestVersionOnly])", kSingleColumn),
    spelled<DependentColumnFilter>(
        "DependentColumnFilter('family', 'qualifier'[, dropColumn[, op, 'comparator']])",
        kDependentColumn),
    spelled<TimestampsFilter>("TimestampsFilter(timestamp, ...)",
        [](Syntax& s, auto& f) { s.each(f.timestamps); }),
    spelled<KeyOnlyFilter>("KeyOnlyFilter([lengthAsValue])", kKeyOnly),
    spelled<AllFilters>("AllFilters(filter, ...)", kMembers),
    spelled<AnyFilter>("AnyFilter(filter, ...)", kMembers),
};
// clang-format on

}  // namespace

std::span<const Spelling> filter_spellings() { return kSpellings; }

}  // namespace zebra
