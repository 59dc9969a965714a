// Filters that judge a cell by its column, or by its place in the row.

#include <algorithm>

#include "reader/filter/builtin/builtin.h"
#include "reader/filter/seek_hint.h"

namespace zebra {

template <>
class State<FamilyFilter> final : public StateOf<FamilyFilter> {
 public:
  using StateOf::StateOf;

  CellCode filter_cell(const Cell& cell) override {
    return filter_.test.passes(cell.family) ? CellCode::Include : CellCode::NextRow;
  }
};
template FilterPtr make_filter(FamilyFilter);

template <>
class State<QualifierFilter> final : public StateOf<QualifierFilter> {
 public:
  using StateOf::StateOf;

  CellCode filter_cell(const Cell& cell) override {
    return filter_.test.passes(cell.qualifier) ? CellCode::Include : CellCode::Skip;
  }
};
template FilterPtr make_filter(QualifierFilter);

template <>
class State<ColumnPrefixFilter> final : public StateOf<ColumnPrefixFilter> {
 public:
  using StateOf::StateOf;

  static FilterTraits traits(const ColumnPrefixFilter&) { return kSeeking; }

  CellCode filter_cell(const Cell& cell) override {
    const int order = cell.qualifier.substr(0, filter_.prefix.size()).compare(filter_.prefix);
    return order == 0 ? CellCode::Include : order < 0 ? CellCode::Seek : CellCode::NextRow;
  }

  bool hint(const Cell& cell, SeekHint& to) override {
    return hint_column(cell, filter_.prefix, to);
  }
};
template FilterPtr make_filter(ColumnPrefixFilter);

template <>
class State<MultipleColumnPrefixFilter> final : public StateOf<MultipleColumnPrefixFilter> {
 public:
  using StateOf::StateOf;

  // Once no prefix starts with another, only the last that is not above a qualifier can start it.
  static void prepare(MultipleColumnPrefixFilter& filter) {
    std::sort(filter.prefixes.begin(), filter.prefixes.end());
    check_argument(std::ranges::adjacent_find(filter.prefixes) == filter.prefixes.end(),
                   "a prefix in MultipleColumnPrefixFilter is repeated");
    std::vector<std::string> needed;
    for (std::string& prefix : filter.prefixes) {
      if (needed.empty() || !prefix.starts_with(needed.back())) needed.push_back(std::move(prefix));
    }
    filter.prefixes = std::move(needed);
  }

  static FilterTraits traits(const MultipleColumnPrefixFilter&) { return kSeeking; }

  CellCode filter_cell(const Cell& cell) override {
    const std::vector<std::string>& prefixes = filter_.prefixes;
    if (prefixes.empty()) return CellCode::Include;
    const auto next = std::upper_bound(prefixes.begin(), prefixes.end(), cell.qualifier);
    if (next != prefixes.begin() && cell.qualifier.starts_with(next[-1])) return CellCode::Include;
    if (next == prefixes.end()) return CellCode::NextRow;
    next_ = *next;
    return CellCode::Seek;
  }

  bool hint(const Cell& cell, SeekHint& to) override { return hint_column(cell, next_, to); }

 private:
  std::string_view next_;
};
template FilterPtr make_filter(MultipleColumnPrefixFilter);

template <>
class State<ColumnRangeFilter> final : public StateOf<ColumnRangeFilter> {
 public:
  using StateOf::StateOf;

  static FilterTraits traits(const ColumnRangeFilter&) { return kSeeking; }

  CellCode filter_cell(const Cell& cell) override {
    const int to_min = filter_.min.empty() ? 1 : cell.qualifier.compare(filter_.min);
    if (to_min < 0) return CellCode::Seek;
    if (to_min == 0 && !filter_.include_min) return CellCode::NextColumn;
    const int to_max = filter_.max.empty() ? -1 : cell.qualifier.compare(filter_.max);
    const bool within = to_max < 0 || (to_max == 0 && filter_.include_max);
    return within ? CellCode::Include : CellCode::NextRow;
  }

  bool hint(const Cell& cell, SeekHint& to) override { return hint_column(cell, filter_.min, to); }
};
template FilterPtr make_filter(ColumnRangeFilter);

template <>
class State<ColumnPaginationFilter> final : public StateOf<ColumnPaginationFilter> {
 public:
  using StateOf::StateOf;

  static void prepare(ColumnPaginationFilter& filter) {
    check_argument(filter.limit >= 0 && filter.offset >= 0,
                   "the limit or offset of a ColumnPaginationFilter is negative");
    check_argument(filter.offset == 0 || !filter.first_qualifier,
                   "a ColumnPaginationFilter takes an offset or a qualifier, not both");
  }

  CellCode filter_cell(const Cell& cell) override {
    if (count_ - filter_.offset >= filter_.limit) return CellCode::NextRow;
    if (count_ == 0 && filter_.first_qualifier && cell.qualifier < *filter_.first_qualifier) {
      return CellCode::Seek;
    }
    return count_++ < filter_.offset ? CellCode::NextColumn : CellCode::IncludeAndNextColumn;
  }

  bool hint(const Cell& cell, SeekHint& to) override {
    return hint_column(cell, *filter_.first_qualifier, to);
  }
  void reset() override { count_ = 0; }

 private:
  int64_t count_ = 0;
};
template FilterPtr make_filter(ColumnPaginationFilter);

template <>
class State<ColumnCountGetFilter> final : public StateOf<ColumnCountGetFilter> {
 public:
  using StateOf::StateOf;

  static void prepare(ColumnCountGetFilter& filter) {
    check_argument(filter.limit >= 0, "the limit of a ColumnCountGetFilter is negative");
  }

  // It is done only until the row ends, but the families that meet it so stay closed.
  static FilterTraits traits(const ColumnCountGetFilter&) { return {.row_level = false}; }

  CellCode filter_cell(const Cell&) override {
    done_ = ++count_ > filter_.limit;
    return done_ ? CellCode::NextColumn : CellCode::IncludeAndNextColumn;
  }

  void reset() override {
    count_ = 0;
    done_ = false;
  }

 private:
  int64_t count_ = 0;
};
template FilterPtr make_filter(ColumnCountGetFilter);

template <>
class State<FirstKeyOnlyFilter> final : public StateOf<FirstKeyOnlyFilter> {
 public:
  using StateOf::StateOf;

  CellCode filter_cell(const Cell&) override {
    return std::exchange(found_, true) ? CellCode::NextRow : CellCode::Include;
  }
  void reset() override { found_ = false; }

 private:
  bool found_ = false;
};
template FilterPtr make_filter(FirstKeyOnlyFilter);

template <>
class State<FirstKeyValueMatchingQualifiersFilter> final
    : public StateOf<FirstKeyValueMatchingQualifiersFilter> {
 public:
  using StateOf::StateOf;

  static void prepare(FirstKeyValueMatchingQualifiersFilter& filter) {
    std::sort(filter.qualifiers.begin(), filter.qualifiers.end());
  }

  CellCode filter_cell(const Cell& cell) override {
    if (found_) return CellCode::NextRow;
    const std::vector<std::string>& listed = filter_.qualifiers;
    found_ = std::binary_search(listed.begin(), listed.end(), cell.qualifier);
    return CellCode::Include;
  }
  void reset() override { found_ = false; }

 private:
  bool found_ = false;
};
template FilterPtr make_filter(FirstKeyValueMatchingQualifiersFilter);

}  // namespace zebra
