#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "reader/filter/cell_walk.h"
#include "zebra/error.h"
#include "zebra/filters.h"

// What real HBase cannot judge (see tests/hbase/): Zebra's corrections, additions and refusals.

namespace zebra {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Strings = std::vector<std::string>;

auto refuses(const std::string& words) { return ThrowsMessage<InvalidArgument>(HasSubstr(words)); }

FilterPtr parse(std::string_view text) { return parse_filter(text, Operands::Escaped); }

// The keys that a walk returns if it seeks when it may. Each row has one cell.
Strings kept(const FilterPtr& filter, Strings keys, KeyFlow flow = {}, size_t* offered = nullptr) {
  if (flow.reversed) std::ranges::reverse(keys);
  CellWalk walk({.reversed = flow.reversed, .filter = filter}, {{"f"}, {"unused"}}, flow.ordered);
  Strings result;
  for (const std::string& key : keys) {
    const std::optional<std::string_view> target = walk.seek_to();
    if (walk.done() || (target && (flow.reversed ? key > *target : key < *target))) continue;
    std::vector<Cell> row{{key, "f", "q", 0, "value"}};
    walk.walk(row);
    if (offered != nullptr) ++*offered;
    if (!row.empty()) result.push_back(key);
  }
  if (flow.reversed) std::ranges::reverse(result);
  return result;
}

// Every key of one to three of these bytes, in order.
const Strings& all_keys() {
  static const Strings kKeys = [] {
    Strings keys{""};
    for (size_t i = 0; keys[i].size() < 3; ++i) {
      for (const char byte : "\0\1a\x7F\xFF"s) keys.push_back(keys[i] + byte);
    }
    std::ranges::sort(keys);
    keys.erase(keys.begin());
    return keys;
  }();
  return kKeys;
}

template <typename Keeps>
void expect_keys(const FilterPtr& filter, Keeps keeps) {
  Strings expected;
  std::ranges::copy_if(all_keys(), std::back_inserter(expected), keeps);
  EXPECT_EQ(kept(filter, all_keys()), expected) << filter->to_string();
  EXPECT_EQ(kept(filter, all_keys(), {.reversed = true}), expected) << filter->to_string();
  const Strings descending(all_keys().rbegin(), all_keys().rend());
  std::ranges::reverse(expected);
  EXPECT_EQ(kept(filter, descending, {.ordered = false}), expected) << filter->to_string();
}

TEST(KeyFilters, KeepTheSameKeysInEveryDirection) {
  std::mt19937 random(1);
  const auto any_key = [&] { return all_keys()[random() % all_keys().size()]; };
  for (const std::string& prefix : all_keys()) {
    expect_keys(make_filter(PrefixFilter{prefix}),
                [&](const std::string& key) { return key.starts_with(prefix); });
  }
  for (int round = 0; round < 500; ++round) {
    FuzzyRowFilter fuzzy;
    MultiRowRangeFilter ranges;
    for (int i = 0; i <= round % 4; ++i) {
      auto& pattern = fuzzy.patterns.emplace_back(any_key().substr(0, 1 + random() % 3));
      while (pattern.mask.size() < pattern.key.size()) pattern.mask += char(random() % 2);
      const auto end = [&] { return any_key().substr(0, random() % 3); };
      auto& range = ranges.ranges.emplace_back(end(), random() % 2, end(), random() % 2);
      if (!range.stop.empty() && range.stop < range.start) std::swap(range.start, range.stop);
      range.include_stop = range.include_stop || range.start == range.stop;
    }
    expect_keys(make_filter(fuzzy), [&](const std::string& key) {
      return std::ranges::any_of(fuzzy.patterns, [&](const auto& pattern) {
        std::string filled = pattern.key;
        for (size_t i = 0; i < std::min(key.size(), filled.size()); ++i) {
          if (pattern.mask[i] == 1) filled[i] = key[i];
        }
        return key.starts_with(filled);
      });
    });
    const auto in_a_range = [&](const std::string& key) {
      return std::ranges::any_of(ranges.ranges, [&](const auto& r) {
        return (key > r.start || (r.include_start && key == r.start)) &&
               (r.stop.empty() || key < r.stop || (r.include_stop && key == r.stop));
      });
    };
    expect_keys(make_filter(ranges), in_a_range);
    expect_keys(make_filter(SkipFilter{make_filter(ranges)}), in_a_range);
  }
}

TEST(KeyFilters, SeekAlthoughAFamilyHasNoCells) {
  size_t offered = 0;
  EXPECT_EQ(kept(parse("PrefixFilter('aa') AND PageFilter(9)"), all_keys(), {}, &offered).size(),
            6);
  EXPECT_EQ(offered, 8);
}

TEST(KeyFilters, RandomRowDependsOnTheSeedAndTheKeyAlone) {
  const Strings half = kept(parse("RandomRowFilter(0.5, 7)"), all_keys());
  EXPECT_NEAR(half.size(), all_keys().size() / 2.0, 20);
  EXPECT_NE(kept(parse("RandomRowFilter(0.5, 8)"), all_keys()), half);
  expect_keys(parse("RandomRowFilter(0.5, 7)"),
              [&](const std::string& key) { return std::ranges::binary_search(half, key); });
  EXPECT_NE(parse("RandomRowFilter(0.5)")->to_string(), parse("RandomRowFilter(0.5)")->to_string());
}

// Keeps every other row, and turns its values into their qualifiers.
class EveryOther final : public Filter {
  struct State final : FilterState {
    bool filter_row_key(std::string_view) override { return ++rows % 2 == 0; }
    void transform(Cell& cell) override { cell.value = text = cell.qualifier; }
    int rows = 0;
    std::string text;
  };
  std::unique_ptr<FilterState> start(KeyFlow) const override { return std::make_unique<State>(); }
};

struct BySize final : CellComparator {
  std::partial_ordering compare(std::string_view bytes) const override {
    return bytes.size() <=> 1;
  }
};

TEST(OwnFilters, JoinBuiltInOnesAndStartAfresh) {
  const FilterPtr filter = make_filter(
      AllFilters{{std::make_shared<EveryOther>(),
                  make_filter(RowFilter{{CompareOp::Greater, std::make_shared<BySize>()}})}});
  for (int scan = 0; scan < 2; ++scan) {
    EXPECT_THAT(kept(filter, {"a", "aa", "ab", "b", "bb"}), ElementsAre("ab", "bb"));
  }
  EXPECT_EQ(filter->to_string(), "CustomFilter() AND RowFilter(>, 'custom:')");

  CellWalk walk({.filter = filter}, {{"f"}});
  std::vector<Cell> row{{"key", "f", "p", 0, "1"}, {"key", "f", "q", 0, "2"}};
  walk.walk(row);
  ASSERT_EQ(row.size(), 2);
  EXPECT_EQ(row[0].value, "p");
  EXPECT_EQ(row[1].value, "q");
}

TEST(CellWalk, RefusesBadScans) {
  const auto start = [](const Scan& scan) { return [=] { CellWalk(scan, {{"info"}}); }; };
  EXPECT_THAT(start({.cells = {{"inf"}}}), refuses("no family 'inf'; did you mean 'info'?"));
  EXPECT_THAT(start({.versions = 0}), refuses("at least 1"));
  EXPECT_THAT(start({.time_range = TimeRange{-1, 4}}), refuses("negative"));
  EXPECT_THAT(start({.time_range = TimeRange{5, 4}}), refuses("inverted"));
  EXPECT_THAT(start({.batch = 0}), refuses("at least 1"));
  EXPECT_THAT(start({.filter = parse("KeyOnlyFilter() OR PageFilter(1)"), .batch = 2}),
              refuses("whole rows"));
}

std::partial_ordering compare(std::string_view bytes, std::string_view comparator) {
  return parse_comparator(comparator)->compare(bytes);
}

TEST(Comparators, TypedOnesCompareNumbers) {
  EXPECT_TRUE(std::is_lt(compare("\xFF", "byte:0")));
  EXPECT_TRUE(std::is_eq(compare("\xFF\xFE", "short:-2")));
  EXPECT_TRUE(std::is_gt(compare("\0\0\1\0"s, "int:255")));
  EXPECT_TRUE(std::is_eq(compare("\x3D\xCC\xCC\xCD", "float:0.1")));
  EXPECT_TRUE(std::is_eq(compare("\x80\0\0\0\0\0\0\0"s, "double:0")));
  EXPECT_TRUE(std::is_lt(compare("\xC0\0\0\0\0\0\0\0"s, "double:-1.5")));
  EXPECT_TRUE(std::is_gt(compare("\xFF\xF8\0\0\0\0\0\0"s, "double:inf")));
  EXPECT_TRUE(std::is_eq(compare("\x7F\xF8\0\0\0\0\0\0"s, "double:nan")));
  EXPECT_TRUE(std::is_eq(compare("\xFF\xFF\xFF\xFE\x03", "decimal:300")));
  EXPECT_TRUE(std::is_gt(compare("\x7F\xFF\xFF\xFF\x03", "decimal:0")));
  EXPECT_TRUE(std::is_lt(compare("\x7F\xFF\xFF\xFF\x03", "decimal:1")));
  EXPECT_EQ(compare("", "long:1"), std::partial_ordering::unordered);
  EXPECT_THAT([] { compare("1234", "long:1"); }, refuses("'long:1' met a value of 4 bytes"));
  EXPECT_TRUE(std::is_lt(compare("ab", "binarycomponent:5:a")));
}

TEST(Comparators, SubstringKnowsWhatLowersToAscii) {
  EXPECT_TRUE(std::is_eq(compare("\xFF 5 \u212A", "substring:5 K")));
  EXPECT_TRUE(std::is_eq(compare("A\u0130", "substring:ai")));
  EXPECT_TRUE(std::is_lt(compare("\u00C9", "substring:e")));
}

TEST(Comparators, ARunawayRegexFailsButALongValueDoesNot) {
  EXPECT_THAT([] { compare(std::string(60, 'a') + "!", "regexstring:^(a|aa)+$"); },
              refuses("the regex '^(a|aa)+$' backtracks too much"));
  EXPECT_TRUE(std::is_eq(compare(std::string(500'000, 'a'), "regexstring:^(a|b)+$")));
}

TEST(FilterLanguage, PrintsWhatItReads) {
  for (const std::string text : {
           R"(PrefixFilter('it''s \x00\x5C') AND (PageFilter(3) OR SKIP KeyOnlyFilter(true)))",
           "(RowFilter(<=, 'binary:a:b') AND FirstKeyOnlyFilter()) AND InclusiveStopFilter('z')",
           "WHILE (FamilyFilter(!=, 'null:') OR QualifierFilter(>, 'binarycomponent:2:x'))",
           "FuzzyRowFilter('a?', '01') OR MultiRowRangeFilter('', true, 'b', false)",
           "AnyFilter(AllFilters()) OR RandomRowFilter(0.25, -3) OR TimestampsFilter(1, 2)",
           "ColumnPaginationFilter(1, 'q') AND ColumnPaginationFilter(1, 2)",
           "SingleColumnValueExcludeFilter('f', 'q', >=, 'double:1e3', true, false)",
           "DependentColumnFilter('f', 'q', false, <, 'substring:x')",
           R"(RowFilter(=, 'regexbytes:\d\x00\xFF\x2A\x5C\\x01'))",
       }) {
    EXPECT_EQ(parse(text)->to_string(), text);
  }
  EXPECT_EQ(parse("(KeyOnlyFilter(FALSE)OR\nPageFilter(1)AND SKIP PageFilter(2))")->to_string(),
            "KeyOnlyFilter() OR (PageFilter(1) AND SKIP PageFilter(2))");
  EXPECT_EQ(parse("MultiRowRangeFilter('c', 'a', 'b')")->to_string(),
            "MultiRowRangeFilter('a', true, 'd', false)");
  EXPECT_EQ(parse_filter(R"(RowFilter(=, 'regexstring:\xE9'))")->to_string(),
            R"(RowFilter(=, 'regexstring:\x{E9}'))");
  EXPECT_EQ(filter_as<PrefixFilter>(*parse(R"(PrefixFilter('\xff'))"))->prefix, "\xFF");
  EXPECT_EQ(filter_as<PrefixFilter>(*parse_filter(R"(PrefixFilter('\xff'))"))->prefix, "\\xff");
}

TEST(FilterLanguage, PointsAtMistakes) {
  struct Mistake {
    std::string text;  // ^ marks the place.
    std::string words;
  };
  for (auto [text, words] : std::vector<Mistake>{
           {"^", "expected a filter, found the end"},
           {"(^)", "expected a filter"},
           {"(PageFilter(1)^", "expected AND, OR or ')'"},
           {"PageFilter(1) ^PageFilter(2)", "expected AND or OR"},
           {"PageFilter(1) ^and PageFilter(2)", "write AND in capitals"},
           {"^NOT PageFilter(1)", "has no NOT"},
           {"^prefixFilter('a')", "did you mean 'PrefixFilter'?"},
           {"PrefixFilter(^\"a\")", "single quotes in PrefixFilter('prefix')"},
           {"PrefixFilter(^'a)", "never closed"},
           {"PrefixFilter('a'^, 'b')", "expected ')'"},
           {"ColumnPaginationFilter(1 ^2)", "expected ','"},
           {"TimestampsFilter(1, ^)", "expected a whole number"},
           {"PageFilter(^1.5)", "expected a whole number"},
           {"PageFilter(^9223372036854775808)", "out of range"},
           {"^PageFilter(-1)", "negative"},
           {"RowFilter(^==, 'binary:a')", "one of < <= = != >= >"},
           {"RowFilter(=, ^'a')", "as in 'binary:a'"},
           {"RowFilter(=, ^'regex:a')", "no comparator 'regex'"},
           {"RowFilter(^<, 'substring:a')", "only with = and !="},
           {"RowFilter(=, ^'int:3000000000')", "3000000000"},
           {"RowFilter(=, ^'decimal:1,5')", "not a number"},
           {"RowFilter(=, ^'binarycomponent:a')", "OFFSET"},
           {"RowFilter(=, ^'regexstring:(')", "bad regex '(': missing closing parenthesis"},
           {"RowFilter(=, ^'regexstring:[a-z&&b]')", "&& within a class is not supported"},
           {"SingleColumnValueFilter('f', 'q', =, 'binary:', true^)", "latestVersionOnly"},
           {"^MultipleColumnPrefixFilter('a', 'a')", "repeated"},
           {"^FuzzyRowFilter('ab', '0')", "differ in length"},
           {"^FuzzyRowFilter('ab', '0?')", "only 0 (fixed) and 1 (free)"},
           {"^MultiRowRangeFilter('a', true, 'a', false)", "stops before it starts"},
       }) {
    const size_t place = text.find('^');
    text.erase(place, 1);
    const std::string start = "bad filter at column " + std::to_string(place + 1) + ":";
    EXPECT_THAT([&] { parse(text); }, AllOf(refuses(start), refuses(words))) << text;
  }
}

TEST(FilterLimits, HoldForTextAndForCode) {
  FilterPtr deep = parse("KeyOnlyFilter()");
  for (int depth = 0; depth < kMaxFilterDepth; ++depth) {
    deep = depth % 2 == 0 ? make_filter(SkipFilter{deep})
                          : make_filter(AnyFilter{{deep, parse("KeyOnlyFilter()")}});
  }
  EXPECT_THAT(kept(parse(deep->to_string()), {"a"}), ElementsAre("a"));
  EXPECT_THAT([&] { make_filter(WhileMatchFilter{deep}); }, refuses("more than 100 deep"));
  EXPECT_THAT([&] { parse("SKIP (" + deep->to_string() + ")"); }, refuses("more than 100 deep"));
  EXPECT_THAT([] { parse(std::string(1'000'000, '(')); }, refuses("more than 100 deep"));
  EXPECT_THAT([] { make_filter(AllFilters{{nullptr}}); }, refuses("null"));
  EXPECT_THAT([] { make_filter(ValueFilter{}); }, refuses("null"));

  const auto double_up = [] {
    FilterPtr wide = parse("KeyOnlyFilter()");
    for (int i = 0; i < 30; ++i) wide = make_filter(AllFilters{{wide, wide}});
  };
  EXPECT_THAT(double_up, refuses("more than 1000000 others"));
}

}  // namespace
}  // namespace zebra
