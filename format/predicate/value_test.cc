#include "format/predicate/value_test.h"

#include <algorithm>
#include <cmath>
#include <compare>

#include "format/base/bits.h"
#include "format/column/text_column.h"
#include "format/encoding/number_kernels.h"
#include "format/encoding/page_size.h"
#include "format/predicate/like.h"
#include "format/text/floats.h"

namespace zebra {
namespace {

void mark_ordinals(const std::vector<OrdinalRange>& ranges, const Type& type, const Column& column,
                   uint8_t* bits) {
  const Ranking ranking(type);
  if (ranges.size() > kMostRangesInPasses || ranking.width > 8) {
    for (size_t row = 0; row < column.length; ++row) {
      const Int128 ordinal = ordinal_at(type, column, row);
      const auto range = std::ranges::lower_bound(ranges, ordinal, {}, &OrdinalRange::high);
      put_bit(bits, row, range != ranges.end() && range->low <= ordinal);
    }
    return;
  }
  const Int128 lowest = ranking.ordinal(INT64_MIN);
  const Int128 highest = ranking.ordinal(INT64_MAX);
  for (const auto [low, high] : ranges) {
    if (high < lowest || low > highest) continue;
    const Extremes<int64_t> ranks = {static_cast<int64_t>(std::max(low, lowest) + ranking.bias),
                                     static_cast<int64_t>(std::min(high, highest) + ranking.bias)};
    for (size_t first = 0; first < column.length; first += kMaxPageRows) {
      const size_t count = std::min(kMaxPageRows, column.length - first);
      PageLane flags;
      number_kernels().flag_ranks(ranking, ranks, column.values.data() + first * ranking.width,
                                  count, flags.data());
      lane_kernels().mark_inside(flags.data(), count, 1, 0, bits + first / 8);
    }
  }
}

// Most values differ from it in their length.
void mark_equal_texts(std::string_view wanted, const Column& column, uint8_t* bits) {
  const uint64_t leading = leading_bytes_of(wanted);
  for (size_t first = 0; first < column.length; first += kMaxPageRows) {
    const size_t count = std::min(kMaxPageRows, column.length - first);
    PageLane lengths;
    text_lengths(column, first, count, lengths.data());
    uint8_t* marks = bits + first / 8;
    lane_kernels().mark_inside(lengths.data(), count, static_cast<uint32_t>(wanted.size()), 0,
                               marks);
    for_each_bit(marks, count, true, [&](size_t row) {
      const std::string_view text = column.text(first + row);
      put_bit(marks, row, leading_bytes(text) == leading && text == wanted);
    });
  }
}

void mark_texts(const std::vector<TextRange>& ranges, const Column& column, uint8_t* bits) {
  if (ranges.empty()) return;
  if (ranges.size() == 1 && ranges[0].high == ranges[0].low + '\0') {
    return mark_equal_texts(ranges[0].low, column, bits);
  }
  const uint64_t lowest = leading_bytes_of(ranges.front().low);
  const auto& end = ranges.back().high;
  const uint64_t span = (end ? leading_bytes_of(*end) : UINT64_MAX) - lowest;
  for (size_t row = 0; row < column.length; ++row) {
    const std::string_view text = column.text(row);
    if (leading_bytes(text) - lowest > span) continue;
    const auto range = std::ranges::partition_point(
        ranges, [&](const TextRange& each) { return each.high && *each.high <= text; });
    put_bit(bits, row, range != ranges.end() && range->low <= text);
  }
}

double as_double(const Type& type, const Column& column, size_t row) {
  if (type.id == TypeId::Double) return column.value<double>(row);
  if (type.id == TypeId::Float) return column.value<float>(row);
  if (type.id == TypeId::Float16) return column.value<Half>(row);
  return static_cast<double>(ordinal_at(type, column, row)) / std::pow(10.0, type.scale);
}

// The zeros are equal, and so are all NaNs, which are above every number.
int64_t sql_order(double value) {
  return std::isnan(value) ? INT64_MAX : float_ordinal(value == 0 ? 0.0 : value);
}

}  // namespace

Buffer test_values(const ValueTest& test, const Type& type, const Column& column) {
  Buffer bits = make_bits(column.length, false);
  if (const auto* ordinals = std::get_if<InOrdinalRanges>(&test)) {
    mark_ordinals(ordinals->ranges, type, column, bits.data());
  } else if (const auto* texts = std::get_if<InTextRanges>(&test)) {
    mark_texts(texts->ranges, column, bits.data());
  } else if (const auto* opaque = std::get_if<OpaqueTest>(&test)) {
    opaque->mark(column, bits.data());
  } else {
    const Like& like = std::get<Like>(test);
    mark_matches(like, column, bits.data());
    if (like.negated) invert_bits(bits.data(), column.length);
  }
  return bits;
}

Buffer compare_values(const ColumnComparison& comparison, const Type& left_type, const Column& left,
                      const Type& right_type, const Column& right) {
  Buffer bits = make_bits(left.length, false);
  const bool as_doubles = is_float(left_type) || is_float(right_type);
  const auto number = [as_doubles](const Type& type, const Column& column, size_t row) {
    return as_doubles ? sql_order(as_double(type, column, row)) : ordinal_at(type, column, row);
  };
  for (size_t row = 0; row < left.length; ++row) {
    const std::strong_ordering order =
        left_type.has_text_offsets()
            ? left.text(row) <=> right.text(row)
            : number(left_type, left, row) <=> number(right_type, right, row);
    put_bit(bits.data(), row,
            (std::is_lt(order) && comparison.accept_less) ||
                (std::is_eq(order) && comparison.accept_equal) ||
                (std::is_gt(order) && comparison.accept_greater));
  }
  return bits;
}

}  // namespace zebra
