#include "format/text/escaped_bytes.h"

#include <charconv>

#include "zebra/scanner.h"

namespace zebra {

char* write_escaped_bytes(std::string_view bytes, char* out) {
  constexpr std::string_view kHex = "0123456789ABCDEF";
  for (const char c : bytes) {
    const auto byte = static_cast<uint8_t>(c);
    if (byte >= ' ' && byte <= '~' && byte != '\\') {
      *out++ = c;
    } else {
      for (const char shown : {'\\', 'x', kHex[byte / 16], kHex[byte % 16]}) *out++ = shown;
    }
  }
  return out;
}

std::string escaped(std::string_view bytes) {
  std::string text(kLongestByteEscape * bytes.size(), '\0');
  text.resize(static_cast<size_t>(write_escaped_bytes(bytes, text.data()) - text.data()));
  return text;
}

void append_unescaped(std::string_view text, Buffer& out) {
  out.reserve(out.size() + text.size());
  while (!text.empty()) {
    uint8_t byte = 0;
    const bool escape =
        text.size() >= 4 && text.starts_with("\\x") &&
        std::from_chars(text.data() + 2, text.data() + 4, byte, 16).ptr == text.data() + 4;
    out.push(escape ? byte : static_cast<uint8_t>(text[0]));
    text.remove_prefix(escape ? 4 : 1);
  }
}

}  // namespace zebra
