#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "zebra/json.h"

namespace zebra::cli {

// With its quotes, and safe for a terminal.
std::string json_string(std::string_view text);

inline std::string json_string_or_null(const std::optional<std::string>& text) {
  return text ? json_string(*text) : "null";
}

template <typename Items, typename ToJson>
std::string json_array(const Items& items, ToJson to_json) {
  std::string json = "[";
  for (const auto& item : items) json.append(json.size() == 1 ? "" : ",").append(to_json(item));
  return json + "]";
}

}  // namespace zebra::cli
