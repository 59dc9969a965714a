#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace zebra {

// The positions of `weights`, from the heaviest down, in linear time. Weights within about 3% of
// each other may count as equal, and those keep their order.
std::vector<uint32_t> heaviest_first(std::span<const uint32_t> weights);

}  // namespace zebra
