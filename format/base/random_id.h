#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace zebra {

// 128 random bits that name a table, an attempt or a file.
struct RandomId {
  std::array<uint8_t, 16> bytes{};

  // Draws from the kernel, so that a forked child does not repeat its parent.
  static RandomId generate();

  std::string hex() const;

  auto operator<=>(const RandomId&) const = default;
};

}  // namespace zebra
