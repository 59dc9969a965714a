#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace zebra::cli {

constexpr size_t kLongestJsonEscape = 6;  // \u0000

// Writes what stands between the quotes of a JSON string, and returns its end. For a terminal it
// also escapes DEL and U+0080 to U+009F, which JSON would let pass.
char* write_json_text(std::string_view text, bool terminal, char* out);

// With its quotes, and safe for a terminal.
std::string json_string(std::string_view text);

template <typename Items, typename ToJson>
std::string json_array(const Items& items, ToJson to_json) {
  std::string json = "[";
  for (const auto& item : items) json.append(json.size() == 1 ? "" : ",").append(to_json(item));
  return json + "]";
}

}  // namespace zebra::cli
