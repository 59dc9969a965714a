#include "format/predicate/statistics.h"

#include <algorithm>
#include <optional>

#include "format/base/short_key.h"
#include "format/column/gap_kernels.h"
#include "format/column/text_column.h"
#include "format/encoding/number_kernels.h"

namespace zebra {
namespace {

constexpr size_t kLongestPrefix = 255;
constexpr uint64_t kSignBit = uint64_t{1} << 63;

int64_t text_bound(uint64_t leading) { return static_cast<int64_t>(leading ^ kSignBit); }

Verdict judge_ordinals(const std::vector<OrdinalRange>& ranges, const Type& type, Bounds bounds) {
  const Ranking ranking(type);
  constexpr Int128 kHighest = static_cast<Int128>(~UInt128{0} >> 1);
  const bool cut = ranking.width > 8;
  const Int128 min = cut && bounds.min == INT64_MIN ? -kHighest - 1 : ranking.ordinal(bounds.min);
  const Int128 max = cut && bounds.max == INT64_MAX ? kHighest : ranking.ordinal(bounds.max);
  const auto range = std::ranges::lower_bound(ranges, min, {}, &OrdinalRange::high);
  if (range == ranges.end() || range->low > max) return Verdict::None;
  return range->low <= min && max <= range->high ? Verdict::All : Verdict::Unknown;
}

Verdict judge_texts(const std::vector<TextRange>& ranges, Bounds bounds, std::string_view prefix) {
  const std::string min = least_text(prefix, bounds.min);
  const auto range = std::ranges::partition_point(
      ranges, [&](const TextRange& each) { return each.high && *each.high <= min; });
  if (range == ranges.end()) return Verdict::None;
  std::optional<std::string> above;
  if (bounds.max != INT64_MAX) above = least_text(prefix, bounds.max + 1);
  if (above && range->low >= *above) return Verdict::None;
  const bool reaches_end = !range->high || (above && *above <= *range->high);
  return range->low <= min && reaches_end ? Verdict::All : Verdict::Unknown;
}

}  // namespace

std::string least_text(std::string_view prefix, int64_t bound) {
  std::string text(prefix);
  for (uint64_t rest = static_cast<uint64_t>(bound) ^ kSignBit; rest != 0; rest <<= 8) {
    text += static_cast<char>(rest >> 56);
  }
  return text;
}

Bounds merge_bounds(const Bounds& a, const Bounds& b) {
  return {std::min(a.min, b.min), std::max(a.max, b.max)};
}

std::string common_prefix(const Type& type, const Column& column) {
  std::optional<std::string_view> prefix;
  for (size_t row = 0; type.has_text_offsets() && row < column.length && prefix != ""; ++row) {
    if (column.is_null(row)) continue;
    const std::string_view text = column.text(row);
    prefix = text.substr(0, prefix ? shared_prefix(*prefix, text) : kLongestPrefix);
  }
  return std::string(prefix.value_or(""));
}

Bounds find_bounds(const Type& type, const Column& column, size_t first, size_t count,
                   size_t prefix_length) {
  if (!type.has_text_offsets()) {
    const Ranking ranking(type);
    const uint8_t* values = column.values.data() + first * ranking.width;
    Buffer without_gaps;
    if (column.null_count != 0) {
      without_gaps.resize(count * ranking.width);
      count = close_gaps(values, ranking.width, column.validity.data() + first / 8, count,
                         without_gaps.data());
      values = without_gaps.data();
    }
    if (count == 0) return {};
    const auto [min, max] = number_kernels().rank_extremes(ranking, values, count);
    return {min, max};
  }
  uint64_t min = UINT64_MAX;
  uint64_t max = 0;
  const uint32_t* offsets = text_offsets(column) + first;
  const uint8_t* text = column.values.data() + prefix_length;
  const auto add_row = [&](size_t i) {
    const size_t length = std::min<size_t>(offsets[i + 1] - offsets[i] - prefix_length, 8);
    const uint64_t leading =
        __builtin_bswap64(ShortKey<1>::from(text + offsets[i], length).words[0]);
    min = std::min(min, leading);
    max = std::max(max, leading);
  };
  if (column.null_count == 0) {
    for (size_t i = 0; i < count; ++i) add_row(i);
  } else {
    for (size_t i = 0; i < count; ++i) {
      if (!column.is_null(first + i)) add_row(i);
    }
  }
  return {text_bound(min), text_bound(max)};
}

Bounds with_prefix(const Bounds& bounds, std::string_view prefix) {
  if (prefix.empty()) return bounds;
  return {text_bound(leading_bytes_of(least_text(prefix, bounds.min))),
          text_bound(leading_bytes_of(least_text(prefix, bounds.max)))};
}

Verdict judge(const ValueTest& test, const Type& type, const Statistics& statistics) {
  const bool all_null = statistics.null_count == statistics.rows;
  if (const auto* is_null = std::get_if<IsNull>(&test)) {
    if (statistics.null_count != 0 && !all_null) return Verdict::Unknown;
    return all_null != is_null->negated ? Verdict::All : Verdict::None;
  }
  if (all_null) return Verdict::None;
  Verdict verdict = Verdict::Unknown;
  if (const auto* ordinals = std::get_if<InOrdinalRanges>(&test)) {
    verdict = judge_ordinals(ordinals->ranges, type, statistics.bounds);
  } else if (const auto* texts = std::get_if<InTextRanges>(&test)) {
    verdict = judge_texts(texts->ranges, statistics.bounds, statistics.prefix);
  }
  return statistics.null_count == 0 ? verdict : std::min(verdict, Verdict::Unknown);
}

}  // namespace zebra
