#include "format/encoding/symbols/pairs.h"

#include <utility>

namespace zebra {

std::vector<Uses> count_uses(const CutText& text, size_t num_codes) {
  std::vector<Uses> uses(num_codes);
  for (const uint16_t code : text.codes()) ++uses[code].all;
  const uint16_t* end = text.codes().data();
  for (const uint32_t count : text.counts()) {
    end += count;
    if (count != 0) ++uses[end[-1]].at_end;
  }
  return uses;
}

// Sorts the codes by the one before them. Those that follow one code can then be counted in an
// array, where a hash table of pairs would miss the cache and mispredict at every other step.
std::vector<Pair> repeated_pairs(const CutText& text, const std::vector<Uses>& uses) {
  constexpr uint32_t kEndsValue = kMaxSymbolCodes;
  std::vector<uint32_t> next(uses.size());
  uint32_t total = 0;
  for (size_t code = 0; code < uses.size(); ++code) {
    next[code] = std::exchange(total, total + uses[code].all - uses[code].at_end);
  }
  Buffer follower_memory(total * sizeof(uint32_t));
  auto* followers = follower_memory.as<uint32_t>();
  const uint16_t* codes = text.codes().data();
  for (const uint32_t count : text.counts()) {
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

}  // namespace zebra
