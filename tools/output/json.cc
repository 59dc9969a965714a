#include "tools/output/json.h"

#include <fmt/core.h>

#include <cstdint>

namespace zebra::cli {

char* write_json_text(std::string_view text, bool terminal, char* out) {
  constexpr std::string_view kEscaped = "\"\\\n\r\t";
  for (size_t i = 0; i < text.size(); ++i) {
    const bool c1 =
        terminal && text[i] == '\xC2' && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
    const auto byte = static_cast<uint8_t>(text[c1 ? ++i : i]);
    if (byte >= ' ' && byte != '"' && byte != '\\' && !c1 && (byte != 0x7F || !terminal)) {
      *out++ = text[i];
    } else if (const size_t known = kEscaped.find(text[i]); known != std::string_view::npos) {
      *out++ = '\\';
      *out++ = "\"\\nrt"[known];
    } else {
      out = fmt::format_to(out, "\\u{:04x}", byte);
    }
  }
  return out;
}

std::string json_string(std::string_view text) {
  std::string json(text.size() * kLongestJsonEscape + 1, '"');
  json.resize(static_cast<size_t>(write_json_text(text, true, json.data() + 1) - json.data()));
  return json + '"';
}

}  // namespace zebra::cli
