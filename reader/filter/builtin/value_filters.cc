// Filters that look at values and timestamps.

#include <algorithm>

#include "format/key/cell_bytes.h"
#include "reader/filter/builtin/builtin.h"
#include "reader/filter/seek_hint.h"

namespace zebra {
namespace {

template <typename Arguments>
class SingleColumnState : public StateOf<Arguments> {
 public:
  using StateOf<Arguments>::StateOf;

  static FilterTraits traits(const Arguments&) { return StateOf<Arguments>::kRowLevel; }

  CellCode filter_cell(const Cell& cell) override {
    const Arguments& filter = this->filter_;
    if (!settled() && is_in_column(cell, filter.family, filter.qualifier)) {
      found_ = true;
      matched_ = filter.test.passes(cell.value);
    }
    return settled() && !matched_ ? CellCode::NextRow : CellCode::Include;
  }

  bool filter_row() override { return found_ ? !matched_ : this->filter_.filter_if_missing; }
  void reset() override { found_ = matched_ = false; }

 private:
  bool settled() const { return matched_ || (found_ && this->filter_.latest_version_only); }

  bool found_ = false;
  bool matched_ = false;
};

}  // namespace

template <>
class State<ValueFilter> final : public StateOf<ValueFilter> {
 public:
  using StateOf::StateOf;

  CellCode filter_cell(const Cell& cell) override {
    return filter_.test.passes(cell.value) ? CellCode::Include : CellCode::Skip;
  }
};
template FilterPtr make_filter(ValueFilter);

template <>
class State<ColumnValueFilter> final : public StateOf<ColumnValueFilter> {
 public:
  using StateOf::StateOf;

  CellCode filter_cell(const Cell& cell) override {
    if (!is_in_column(cell, filter_.family, filter_.qualifier)) {
      return found_ ? CellCode::NextRow : CellCode::NextColumn;
    }
    found_ = true;
    return filter_.test.passes(cell.value) ? CellCode::Include : CellCode::Skip;
  }
  void reset() override { found_ = false; }

 private:
  bool found_ = false;
};
template FilterPtr make_filter(ColumnValueFilter);

template <>
class State<SingleColumnValueFilter> final : public SingleColumnState<SingleColumnValueFilter> {
 public:
  using SingleColumnState::SingleColumnState;
};
template FilterPtr make_filter(SingleColumnValueFilter);

template <>
class State<SingleColumnValueExcludeFilter> final
    : public SingleColumnState<SingleColumnValueExcludeFilter> {
 public:
  using SingleColumnState::SingleColumnState;

  void filter_row_cells(std::vector<Cell>& cells) override {
    std::erase_if(cells, [&](const Cell& cell) {
      return is_in_column(cell, filter_.family, filter_.qualifier);
    });
  }
};
template FilterPtr make_filter(SingleColumnValueExcludeFilter);

template <>
class State<DependentColumnFilter> final : public StateOf<DependentColumnFilter> {
 public:
  using StateOf::StateOf;

  static void prepare(DependentColumnFilter& filter) {
    if (filter.test) check_argument(*filter.test);
  }
  static FilterTraits traits(const DependentColumnFilter&) { return kRowLevel; }

  CellCode filter_cell(const Cell& cell) override {
    if (!is_in_column(cell, filter_.family, filter_.qualifier)) return CellCode::Include;
    if (filter_.test && !filter_.test->passes(cell.value)) return CellCode::Skip;
    newest_first_.push_back(cell.timestamp);
    return filter_.drop_column ? CellCode::Skip : CellCode::Include;
  }

  void filter_row_cells(std::vector<Cell>& cells) override {
    std::erase_if(cells, [&](const Cell& cell) {
      return !std::binary_search(newest_first_.rbegin(), newest_first_.rend(), cell.timestamp);
    });
  }
  void reset() override { newest_first_.clear(); }

 private:
  std::vector<int64_t> newest_first_;
};
template FilterPtr make_filter(DependentColumnFilter);

template <>
class State<TimestampsFilter> final : public StateOf<TimestampsFilter> {
 public:
  using StateOf::StateOf;

  static void prepare(TimestampsFilter& filter) {
    std::ranges::sort(filter.timestamps);
    check_argument(filter.timestamps.empty() || filter.timestamps.front() >= 0,
                   "a timestamp in TimestampsFilter is negative");
  }

  // It gives no hint, but HBase's lists treat it as if it might.
  static FilterTraits traits(const TimestampsFilter&) { return kSeeking; }

  CellCode filter_cell(const Cell& cell) override {
    const auto next = std::ranges::upper_bound(filter_.timestamps, cell.timestamp);
    if (next == filter_.timestamps.begin()) return CellCode::NextColumn;
    return next[-1] == cell.timestamp ? CellCode::Include : CellCode::Skip;
  }
};
template FilterPtr make_filter(TimestampsFilter);

template <>
class State<KeyOnlyFilter> final : public StateOf<KeyOnlyFilter> {
 public:
  using StateOf::StateOf;

  void transform(Cell& cell) override {
    value_.clear();
    if (filter_.length_as_value) append_big_endian(cell.value.size(), 4, value_);
    cell.value = value_;
  }

 private:
  std::string value_;
};
template FilterPtr make_filter(KeyOnlyFilter);

}  // namespace zebra
