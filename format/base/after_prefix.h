#pragma once

#include <optional>
#include <string>

namespace zebra {

// The least text above all that start with `prefix`, if there is one.
inline std::optional<std::string> after_prefix(std::string prefix) {
  while (prefix.ends_with('\xFF')) prefix.pop_back();
  if (prefix.empty()) return std::nullopt;
  ++prefix.back();
  return prefix;
}

}  // namespace zebra
