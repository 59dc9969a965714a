#include "format/encoding/heaviest_first.h"

#include <array>
#include <bit>
#include <numeric>

namespace zebra {
namespace {

constexpr int kFractionBits = 5;
constexpr size_t kClasses = 33 << kFractionBits;

// The leading bits of a float are about the logarithm of its value.
size_t class_of(uint32_t weight) {
  const auto bits = std::bit_cast<uint32_t>(static_cast<float>(weight) + 1);
  return kClasses - 1 - ((bits - std::bit_cast<uint32_t>(1.0F)) >> (23 - kFractionBits));
}

}  // namespace

std::vector<uint32_t> heaviest_first(std::span<const uint32_t> weights) {
  std::array<uint32_t, kClasses> next{};
  for (const uint32_t weight : weights) ++next[class_of(weight)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
  std::vector<uint32_t> order(weights.size());
  for (uint32_t i = 0; i < weights.size(); ++i) order[next[class_of(weights[i])]++] = i;
  return order;
}

}  // namespace zebra
