#include <algorithm>

#include "format/base/ordinal.h"
#include "reader/keys/key_index.h"
#include "reader/keys/key_ranges.h"

namespace zebra {
namespace {

// Beyond this many keys, a further sort column is left to the scan.
constexpr size_t kMostPrefixes = 4096;

// Values of one sort column, by their own order. Unset is open, but leaves out null.
struct Interval {
  std::optional<KeyValue> low;
  std::optional<KeyValue> high;
  bool includes_high = true;
  bool is_point = false;
};

Interval point(const KeyValue& value) { return {value, value, true, true}; }

void add_ordinals(const Type& type, OrdinalRange range, std::vector<Interval>& out) {
  if (is_float(type) && range.low < ~infinity_ordinal(type)) {
    // NaNs with a sign have the lowest ordinals, but sort with the others.
    out.push_back(point({.ordinal = key_ordinal(type, range.low)}));
    range.low = ~infinity_ordinal(type);
    if (range.high < range.low) return;
  }
  const Int128 low = key_ordinal(type, range.low);
  const Int128 high = key_ordinal(type, range.high);
  out.push_back({KeyValue{.ordinal = low}, KeyValue{.ordinal = high}, true, low == high});
}

Interval interval_of(const TextRange& range) {
  if (range.high == range.low + '\0') return point({.text = range.low});
  if (!range.high) return {KeyValue{.text = range.low}};
  return {KeyValue{.text = range.low}, KeyValue{.text = *range.high}, false};
}

RowRanges unite(RowRanges ranges) {
  std::ranges::sort(ranges, {}, &RowRange::begin);
  RowRanges united;
  for (const RowRange& range : ranges) {
    if (range.begin >= range.end) continue;
    if (united.empty() || united.back().end < range.begin) united.push_back(range);
    united.back().end = std::max(united.back().end, range.end);
  }
  return united;
}

class Narrower {
 public:
  explicit Narrower(const OpenTable& table)
      : table_(table), layout_(*table.layout->keys()), all_{{0, table.manifest.num_rows()}} {}

  RowRanges rows(const Condition& condition) const {
    if (const auto* any = std::get_if<AnyOf>(&condition.node)) return rows_of_any(*any);
    const auto* all = std::get_if<AllOf>(&condition.node);
    const std::span<const Condition> terms =
        all != nullptr ? std::span(all->terms) : std::span(&condition, 1);
    RowRanges found = all_;
    for (size_t i = 0; all != nullptr && i < terms.size(); ++i)
      found = intersect(found, rows(terms[i]));
    return all != nullptr && layout_.values.size() == 1 ? found
                                                        : intersect(found, rows_under({{}}, terms));
  }

 private:
  RowRanges rows_of_any(const AnyOf& any) const {
    RowRanges found;
    for (const Condition& term : any.terms) {
      const RowRanges more = rows(term);
      if (count_rows(more) == count_rows(all_)) return all_;
      found.insert(found.end(), more.begin(), more.end());
    }
    return unite(std::move(found));
  }

  // The values of a sort column that the first useful one of `terms` lets pass.
  std::optional<std::vector<Interval>> intervals(size_t term,
                                                 std::span<const Condition> terms) const {
    if (term == layout_.values.size()) return std::nullopt;
    const Type& type = layout_.order.terms()[term].field.type;
    // `where` compares bytes, whatever the comparator.
    if (is_text(type) && !sorts_by_bytes()) return std::nullopt;
    for (const Condition& condition : terms) {
      const auto* test = std::get_if<ColumnTest>(&condition.node);
      if (test == nullptr || test->column != layout_.values[term]) continue;
      std::vector<Interval> found;
      if (const auto* ordinals = std::get_if<InOrdinalRanges>(&test->test)) {
        for (const OrdinalRange& range : ordinals->ranges) add_ordinals(type, range, found);
      } else if (const auto* texts = std::get_if<InTextRanges>(&test->test)) {
        for (const TextRange& range : texts->ranges) found.push_back(interval_of(range));
      } else if (const auto* is_null = std::get_if<IsNull>(&test->test)) {
        found.push_back(is_null->negated ? Interval() : point({.is_null = true}));
      } else {
        continue;
      }
      return found;
    }
    return std::nullopt;
  }

  bool sorts_by_bytes() const {
    const ByteOrder order = layout_.order.byte_order();
    return order == ByteOrder::Ascending || order == ByteOrder::Descending;
  }

  // The rows whose keys start with one of `prefixes`, and go on as `terms` allow.
  RowRanges rows_under(const std::vector<KeyValues>& prefixes,
                       std::span<const Condition> terms) const {
    const size_t term = prefixes[0].size();
    const std::optional<std::vector<Interval>> allowed = intervals(term, terms);
    if (!allowed && term == 0) return all_;
    RowRanges found;
    if (!allowed || (term != 0 && prefixes.size() * allowed->size() > kMostPrefixes)) {
      for (const KeyValues& prefix : prefixes) found.push_back(KeyIndex(table_).find_rows(prefix));
      return unite(std::move(found));
    }
    std::vector<KeyValues> longer;
    for (const KeyValues& prefix : prefixes) {
      for (const Interval& interval : *allowed) {
        if (!interval.is_point) found.push_back(rows_in(prefix, interval));
        if (interval.is_point) longer.emplace_back(prefix).push_back(*interval.low);
      }
    }
    if (!longer.empty()) std::ranges::copy(rows_under(longer, terms), std::back_inserter(found));
    return unite(std::move(found));
  }

  RowRange rows_in(const KeyValues& prefix, const Interval& interval) const {
    const KeyIndex index(table_);
    const auto find = [&](const KeyValue& value, bool after) {
      KeyBound bound = {prefix, after};
      bound.values.push_back(value);
      return index.find(bound);
    };
    const KeyOrder::Term& term = layout_.order.terms()[prefix.size()];
    const bool descends = term.descending != (is_text(term.field.type) &&
                                              layout_.order.byte_order() == ByteOrder::Descending);
    const std::optional<KeyValue>& first = descends ? interval.high : interval.low;
    const std::optional<KeyValue>& last = descends ? interval.low : interval.high;
    return {
        first ? find(*first, descends && !interval.includes_high) : find({.is_null = true}, true),
        last ? find(*last, descends || interval.includes_high) : index.find({prefix, true})};
  }

  const OpenTable& table_;
  const KeyLayout& layout_;
  RowRanges all_;
};

}  // namespace

RowRanges rows_for_condition(const OpenTable& table, const Condition& condition) {
  const uint64_t rows = table.manifest.num_rows();
  if (rows == 0) return {};
  return table.layout->keys() ? Narrower(table).rows(condition) : RowRanges{{0, rows}};
}

}  // namespace zebra
