#include "format/encoding/distinct.h"

#include <xxhash.h>

#include <algorithm>
#include <string_view>

#include "format/base/short_key.h"
#include "format/column/text_column.h"
#include "format/encoding/key_table.h"

namespace zebra {
namespace {

constexpr size_t kValuesSampled = 1024;

struct LongKey {
  explicit LongKey(std::string_view value)
      : text(value), digest(XXH3_64bits(value.data(), value.size())) {}

  uint64_t hash() const { return digest; }
  bool operator==(const LongKey& other) const {
    return digest == other.digest && text == other.text;
  }

  std::string_view text;
  uint64_t digest;
};

// The last byte of the key is the length, which tells "a" from "a\0".
template <size_t kWords>
auto short_text_keys(const Column& column) {
  return [offsets = text_offsets(column), text = column.values.data()](size_t row) {
    const uint64_t length = offsets[row + 1] - offsets[row];
    auto key = ShortKey<kWords>::from(text + offsets[row], length);
    key.words.back() |= length << 56;
    return key;
  };
}

template <size_t kWords>
auto fixed_keys(const Column& column, size_t width) {
  const auto mask = load<ShortKey<kWords>>(ShortKey<kWords>::mask(width));
  return [values = column.values.data(), width, mask](size_t row) {
    auto key = load<ShortKey<kWords>>(values + row * width);
    for (size_t i = 0; i < kWords; ++i) key.words[i] &= mask.words[i];
    return key;
  };
}

// Calls `function` with a function from a row to the cheapest key that tells the values apart.
template <typename Function>
auto with_keys(const Type& type, const Column& column, Function function) {
  if (!type.has_text_offsets()) {
    const size_t width = type.width();
    return width <= 8 ? function(fixed_keys<1>(column, width))
                      : function(fixed_keys<2>(column, width));
  }
  const auto [shortest, longest] = length_extremes(column);
  if (shortest == longest && longest <= 8) return function(fixed_keys<1>(column, longest));
  if (longest < 8) return function(short_text_keys<1>(column));
  if (longest < 16) return function(short_text_keys<2>(column));
  if (longest < 24) return function(short_text_keys<3>(column));
  if (longest < 32) return function(short_text_keys<4>(column));
  return function([&](size_t row) { return LongKey(column.text(row)); });
}

}  // namespace

size_t estimate_distinct(const Type& type, const Column& column) {
  const size_t count =
      std::min({kValuesSampled, std::max<size_t>(column.length / 4, 64), column.length});
  const size_t stride = column.length / count;
  std::vector<uint32_t> times_seen(count);
  const size_t seen = with_keys(type, column, [&](auto key_at) {
    KeyTable<decltype(key_at(0))> table(count / 16);
    // Uneven gaps, so that a cycle in the data does not look like a constant.
    for (size_t i = 0; i < count; ++i)
      ++times_seen[table.insert(key_at(i * stride + i * i % stride))];
    return table.size();
  });
  // Chao's estimator: values seen once tell of those not seen.
  const auto once = static_cast<size_t>(std::ranges::count(times_seen, 1));
  const auto twice = static_cast<size_t>(std::ranges::count(times_seen, 2));
  return std::min(column.length, seen + once * (once - 1) / (2 * (twice + 1)));
}

std::optional<Distinct> find_distinct(const Type& type, const Column& column, size_t expected,
                                      size_t limit) {
  return with_keys(type, column, [&](auto key_at) -> std::optional<Distinct> {
    KeyTable<decltype(key_at(0))> table(expected);
    Distinct distinct = {.ids = Buffer(column.length * sizeof(uint32_t))};
    auto* ids = distinct.ids.as<uint32_t>();
    const size_t rows = column.length;
    for (size_t row = 0; row < rows; row = table.find_known(key_at, row + 1, rows, ids)) {
      ids[row] = table.insert(key_at(row));
      if (ids[row] < distinct.first_rows.size()) continue;
      if (table.size() > limit) return std::nullopt;
      distinct.first_rows.push_back(static_cast<uint32_t>(row));
    }
    return distinct;
  });
}

}  // namespace zebra
