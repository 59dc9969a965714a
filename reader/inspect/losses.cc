#include "reader/inspect/losses.h"

#include <algorithm>
#include <sstream>

namespace zebra {

std::vector<std::string> recorded_losses(const OpenUnion& source) {
  std::vector<std::string> losses;
  for (const auto& table : source.tables) {
    const ClosedTable& manifest = table->manifest;
    if (std::ranges::count(manifest.meta_blocks(), kLossesBlock, &MetaBlockInfo::name) == 0)
      continue;
    std::istringstream lines(manifest.meta_block(kLossesBlock).read_all());
    for (std::string line; std::getline(lines, line);) losses.push_back(line);
  }
  return losses;
}

}  // namespace zebra
