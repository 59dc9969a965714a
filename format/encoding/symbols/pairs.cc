#include "format/encoding/symbols/pairs.h"

#include <utility>

#include "format/encoding/symbols/matching.h"

namespace zebra {
namespace {

using Counts = std::span<const uint32_t>;

std::vector<Uses> count_uses(Counts counts, const std::vector<uint16_t>& codes, size_t table_size) {
  std::vector<Uses> uses(table_size);
  for (const uint16_t code : codes) ++uses[code].all;
  const uint16_t* end = codes.data();
  for (const uint32_t count : counts) {
    end += count;
    if (count != 0) ++uses[end[-1]].at_end;
  }
  return uses;
}

// Sorts the codes by the one before them. Those that follow one code can then be counted in an
// array, where a hash table of pairs would miss the cache and mispredict at every other step.
std::vector<Pair> repeated_pairs(Counts counts, const uint16_t* codes,
                                 const std::vector<Uses>& uses) {
  constexpr uint32_t kEndsValue = kMaxSymbolCodes;
  std::vector<uint32_t> next(uses.size());
  uint32_t total = 0;
  for (size_t code = 0; code < uses.size(); ++code) {
    next[code] = std::exchange(total, total + uses[code].all - uses[code].at_end);
  }
  Buffer follower_memory(total * sizeof(uint32_t));
  auto* followers = follower_memory.as<uint32_t>();
  for (const uint32_t count : counts) {
    for (size_t i = 1; i < count; ++i) followers[next[codes[i - 1]]++] = codes[i];
    if (count > 1) followers[next[codes[count - 2]] - 1] |= kEndsValue;
    codes += count;
  }

  Buffer pair_memory((total / 2 + 1) * sizeof(Pair));
  Pair* pair = pair_memory.as<Pair>();
  std::vector<Uses> tallies(uses.size());
  for (uint32_t first = 0, begin = 0; first < uses.size(); begin = next[first++]) {
    const std::span<const uint32_t> these(followers + begin, followers + next[first]);
    for (const uint32_t follower : these)
      tallies[follower % kEndsValue].add({1, follower / kEndsValue});
    for (const uint32_t follower : these) {
      const auto second = static_cast<uint16_t>(follower);
      const Uses tally = std::exchange(tallies[second], {});
      *pair = {static_cast<uint16_t>(first), second, tally};
      pair += tally.all > 1 ? 1 : 0;
    }
  }
  return {pair_memory.as<Pair>(), pair};
}

}  // namespace

Usage count_usage(const CutText& text, size_t table_size) {
  const std::vector<uint16_t> codes = text.all_codes();
  Usage usage = {count_uses(text.counts(), codes, table_size)};
  usage.pairs = repeated_pairs(text.counts(), codes.data(), usage.by_code);
  return usage;
}

}  // namespace zebra
