// Filters that judge a row by its key, or count rows.

#include <xxhash.h>

#include <algorithm>

#include "format/base/after_prefix.h"
#include "format/base/bytes.h"
#include "format/base/random_id.h"
#include "reader/filter/builtin/builtin.h"
#include "reader/filter/seek_hint.h"

namespace zebra {
namespace {

template <typename Arguments>
class KeyTestState : public StateOf<Arguments> {
 public:
  using StateOf<Arguments>::StateOf;

  CellCode filter_cell(const Cell&) override {
    return rejected_ ? CellCode::NextRow : CellCode::Include;
  }
  bool filter_row() override { return rejected_; }
  void reset() override { rejected_ = false; }

 protected:
  bool rejected_ = false;
};

using Range = MultiRowRangeFilter::Range;

bool is_above(std::string_view key, const Range& range) {
  return !range.stop.empty() && (range.include_stop ? key > range.stop : key >= range.stop);
}

bool is_below(std::string_view key, const Range& range) {
  return !range.start.empty() && (range.include_start ? key < range.start : key <= range.start);
}

// Requires that `next` does not start before `range`.
bool meets(const Range& range, const Range& next) {
  return range.stop.empty() || next.start < range.stop ||
         (next.start == range.stop && (range.include_stop || next.include_start));
}

}  // namespace

template <>
class State<RowFilter> final : public KeyTestState<RowFilter> {
 public:
  using KeyTestState::KeyTestState;

  bool filter_row_key(std::string_view row) override {
    return rejected_ = !filter_.test.passes(row);
  }
};
template FilterPtr make_filter(RowFilter);

bool RandomRowFilter::keeps(std::string_view row) const {
  const uint64_t hash =
      XXH3_64bits_withSeed(row.data(), row.size(), static_cast<uint64_t>(seed.value_or(0)));
  return static_cast<double>(hash >> 11) * 0x1p-53 < chance;
}

template <>
class State<RandomRowFilter> final : public KeyTestState<RandomRowFilter> {
 public:
  using KeyTestState::KeyTestState;

  static void prepare(RandomRowFilter& filter) {
    if (!filter.seed) filter.seed = load<int64_t>(RandomId::generate().bytes.data());
  }
  static FilterTraits traits(const RandomRowFilter&) { return kRowLevel; }

  bool filter_row_key(std::string_view row) override { return rejected_ = !filter_.keeps(row); }
};
template FilterPtr make_filter(RandomRowFilter);

template <>
class State<PrefixFilter> final : public StateOf<PrefixFilter> {
 public:
  State(const PrefixFilter& filter, KeyFlow flow)
      : StateOf(filter, flow),
        entry_(flow.reversed ? after_prefix(filter.prefix).value_or("") : filter.prefix) {}

  static FilterTraits traits(const PrefixFilter&) { return kSeeking; }

  bool filter_row_key(std::string_view row) override {
    const int order = row.substr(0, filter_.prefix.size()).compare(filter_.prefix);
    const bool passed = reversed_ ? order < 0 : order > 0;
    done_ = passed && ordered_;
    code_ = order == 0            ? CellCode::Include
            : passed || !ordered_ ? CellCode::NextRow
                                  : CellCode::Seek;
    return code_ == CellCode::NextRow;
  }

  CellCode filter_cell(const Cell&) override { return code_; }
  bool hint(const Cell&, SeekHint& to) override { return hint_row(entry_, to); }
  bool filter_row() override { return code_ != CellCode::Include; }
  void reset() override { code_ = CellCode::NextRow; }

 private:
  std::string entry_;
  CellCode code_ = CellCode::NextRow;
};
template FilterPtr make_filter(PrefixFilter);

template <>
class State<InclusiveStopFilter> final : public KeyTestState<InclusiveStopFilter> {
 public:
  using KeyTestState::KeyTestState;

  bool filter_row_key(std::string_view row) override {
    const bool beyond = reversed_ ? row < filter_.row : row > filter_.row;
    done_ = beyond && ordered_;
    rejected_ = beyond && !ordered_;
    return beyond;
  }
};
template FilterPtr make_filter(InclusiveStopFilter);

Range Range::with_prefix(std::string prefix) {
  std::string stop = after_prefix(prefix).value_or("");
  return {.start = std::move(prefix), .stop = std::move(stop)};
}

template <>
class State<MultiRowRangeFilter> final : public StateOf<MultiRowRangeFilter> {
 public:
  using StateOf::StateOf;

  static void prepare(MultiRowRangeFilter& filter) {
    check_argument(!filter.ranges.empty(), "MultiRowRangeFilter needs a range");
    std::ranges::sort(filter.ranges, [](const Range& a, const Range& b) {
      return a.start != b.start ? a.start < b.start : a.include_start > b.include_start;
    });
    std::vector<Range> joined;
    for (Range& range : filter.ranges) {
      check_argument(!is_above(range.start, range),
                     "a range in MultiRowRangeFilter stops before it starts");
      if (joined.empty() || !meets(joined.back(), range)) {
        joined.push_back(std::move(range));
      } else if (Range& last = joined.back(); range.stop == last.stop) {
        last.include_stop = last.include_stop || range.include_stop;
      } else if (range.stop.empty() || is_above(range.stop, last)) {
        last.stop = std::move(range.stop);
        last.include_stop = range.include_stop;
      }
    }
    filter.ranges = std::move(joined);
  }

  static FilterTraits traits(const MultiRowRangeFilter&) { return kSeeking; }

  bool filter_row_key(std::string_view row) override {
    code_ = judge(row);
    return false;
  }

  // SKIP shows it no key.
  CellCode filter_cell(const Cell& cell) override { return code_ ? *code_ : judge(cell.row); }
  bool hint(const Cell&, SeekHint& to) override { return hint_row(entry_, to); }

 private:
  CellCode judge(std::string_view row) {
    const std::vector<Range>& ranges = filter_.ranges;
    const auto end = std::ranges::partition_point(ranges, [&](const Range& range) {
      return reversed_ ? !is_below(row, range) : is_above(row, range);
    });
    if (end == (reversed_ ? ranges.begin() : ranges.end())) {
      done_ = ordered_;
      return CellCode::NextRow;
    }
    const Range& next = reversed_ ? end[-1] : *end;
    if (!is_below(row, next) && !is_above(row, next)) return CellCode::Include;
    entry_ = reversed_ ? next.stop : next.start;
    return row == entry_ || !ordered_ ? CellCode::NextRow : CellCode::Seek;
  }

  std::optional<CellCode> code_;
  std::string_view entry_;
};
template FilterPtr make_filter(MultiRowRangeFilter);

template <>
class State<PageFilter> final : public StateOf<PageFilter> {
 public:
  State(const PageFilter& filter, KeyFlow flow) : StateOf(filter, flow) {
    done_ = filter.rows == 0;
  }

  static void prepare(PageFilter& filter) {
    check_argument(filter.rows >= 0, "the size of a PageFilter is negative");
  }
  static FilterTraits traits(const PageFilter&) { return {.minds_empty_rows = false}; }

  bool filter_row() override {
    done_ = ++rows_ >= filter_.rows;
    return rows_ > filter_.rows;
  }

 private:
  int64_t rows_ = 0;
};
template FilterPtr make_filter(PageFilter);

}  // namespace zebra
