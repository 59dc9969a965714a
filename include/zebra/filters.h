#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "zebra/cell_comparator.h"
#include "zebra/filter.h"

// HBase's filters, each a struct of its arguments; docs/hbase.md says what they do.
//
//   scan.filter = make_filter(AllFilters{{make_filter(PrefixFilter{"user"}),
//                                         make_filter(PageFilter{10})}});

namespace zebra {

// Row keys.

struct RowFilter {
  CellTest test;
};

struct PrefixFilter {
  std::string prefix;
};

struct InclusiveStopFilter {
  std::string row;
};

struct FuzzyRowFilter {
  struct Pattern {
    std::string key;
    std::string mask;  // Byte 0 where the key is fixed, 1 where it is free.
  };
  std::vector<Pattern> patterns;

  // Whether `key` starts with a match of some pattern. A shorter key does not.
  bool matches(std::string_view key) const;

  // Where a scan goes on from `key`, which does not match; nothing if no later key can. Forward it
  // is the least match above `key`. Reversed it is at most `key`, and the next match lies below it.
  std::optional<std::string> next_key(std::string_view key, bool reversed) const;
};

struct MultiRowRangeFilter {
  struct Range {
    std::string start;  // Empty is open, as is `stop`.
    bool include_start = true;
    std::string stop;
    bool include_stop = false;

    static Range with_prefix(std::string prefix);
  };
  std::vector<Range> ranges;  // `make_filter` sorts them, and joins those that meet.
};

struct RandomRowFilter {
  double chance = 0;
  std::optional<int64_t> seed;  // If unset, `make_filter` draws one.

  // Depends on the seed and the key alone.
  bool keeps(std::string_view row) const;
};

struct PageFilter {
  int64_t rows = 0;
};

// Families and qualifiers.

struct FamilyFilter {
  CellTest test;
};

struct QualifierFilter {
  CellTest test;
};

struct ColumnPrefixFilter {
  std::string prefix;
};

struct MultipleColumnPrefixFilter {
  std::vector<std::string> prefixes;  // `make_filter` sorts them, and drops those that add nothing.
};

struct ColumnRangeFilter {
  std::string min;  // Empty is open, as is `max`.
  bool include_min = true;
  std::string max;
  bool include_max = false;
};

// A cell's place in its row.

struct ColumnPaginationFilter {
  int64_t limit = 0;
  int64_t offset = 0;
  std::optional<std::string> first_qualifier;  // In place of `offset`.
};

struct ColumnCountGetFilter {
  int64_t limit = 0;
};

struct FirstKeyOnlyFilter {};

struct FirstKeyValueMatchingQualifiersFilter {
  std::vector<std::string> qualifiers;
};

// Values and timestamps.

struct ValueFilter {
  CellTest test;
};

struct ColumnValueFilter {
  std::string family;
  std::string qualifier;
  CellTest test;
};

struct SingleColumnValueFilter {
  std::string family;
  std::string qualifier;
  CellTest test;
  bool filter_if_missing = false;
  bool latest_version_only = true;
};

struct SingleColumnValueExcludeFilter : SingleColumnValueFilter {};

struct DependentColumnFilter {
  std::string family;
  std::string qualifier;
  bool drop_column = false;
  std::optional<CellTest> test;
};

struct TimestampsFilter {
  std::vector<int64_t> timestamps;  // `make_filter` sorts them.
};

struct KeyOnlyFilter {
  bool length_as_value = false;
};

// Filters of filters.

// A FilterList with MUST_PASS_ALL: `a AND b`.
struct AllFilters {
  std::vector<FilterPtr> members;
};

// A FilterList with MUST_PASS_ONE: `a OR b`.
struct AnyFilter {
  std::vector<FilterPtr> members;
};

struct SkipFilter {
  FilterPtr filter;
};

struct WhileMatchFilter {
  FilterPtr filter;
};

// Takes any struct above. Throws InvalidArgument.
template <typename Arguments>
FilterPtr make_filter(Arguments arguments);

template <typename Arguments>
class BuiltinFilter : public Filter {
 public:
  virtual const Arguments& arguments() const = 0;
};

// The arguments of `filter` if it is that built-in filter, else null.
template <typename Arguments>
const Arguments* filter_as(const Filter& filter) {
  const auto* builtin = dynamic_cast<const BuiltinFilter<Arguments>*>(&filter);
  return builtin != nullptr ? &builtin->arguments() : nullptr;
}

}  // namespace zebra
