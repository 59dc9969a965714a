#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "zebra/buffer.h"

namespace zebra {

// The codes of some values, and how many each has. The codes stay in the blocks in which threads
// wrote them: joining those would double their memory for a while.
struct CutText {
  // They have the slack of a Buffer.
  std::span<const uint32_t> counts() const {
    return {count_memory.as<uint32_t>(), count_memory.size() / sizeof(uint32_t)};
  }

  size_t num_codes() const { return block_starts.back(); }

  // Calls `visit` with each stretch of the codes [first, end) that lies in one block.
  template <typename Visit>
  void for_each_stretch(size_t first, size_t end, Visit visit) const {
    const auto after = std::ranges::upper_bound(block_starts, first);
    for (auto block = static_cast<size_t>(after - block_starts.begin()) - 1; first < end; ++block) {
      const size_t count = std::min(end, block_starts[block + 1]) - first;
      visit(std::span(blocks[block].as<uint16_t>() + (first - block_starts[block]), count));
      first += count;
    }
  }

  std::vector<uint16_t> all_codes() const {
    std::vector<uint16_t> codes;
    codes.reserve(num_codes());
    for_each_stretch(0, num_codes(), [&](std::span<const uint16_t> some) {
      codes.insert(codes.end(), some.begin(), some.end());
    });
    return codes;
  }

  Buffer count_memory;
  std::vector<Buffer> blocks;
  std::vector<size_t> block_starts = {0};  // And then the end.
};

}  // namespace zebra
