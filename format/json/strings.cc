#include "format/json/strings.h"

#include <fmt/core.h>

#include <algorithm>

#include "format/base/bytes.h"
#include "format/json/skip.h"

namespace zebra {
namespace {

constexpr std::string_view kExtensionKey = "ARROW:extension:name";
constexpr std::string_view kExtensionName = "arrow.json";

}  // namespace

bool holds_json(const Field& field) {
  return field.type.id == TypeId::String && std::ranges::any_of(field.metadata, [](auto& entry) {
           return entry.first == kExtensionKey && entry.second == kExtensionName;
         });
}

Metadata json_metadata() {
  return {{std::string(kExtensionKey), std::string(kExtensionName)},
          {"ARROW:extension:metadata", ""}};
}

char* write_json_text(std::string_view text, bool terminal, char* out) {
  constexpr std::string_view kEscaped = "\"\\\n\r\t";
  for (size_t i = 0; i < text.size(); ++i) {
    for (size_t plain = 8; plain == 8 && i + 8 < text.size() && (text[i] & 0x80) == 0; i += plain) {
      plain = count_plain_bytes(&text[i]);
      store(out, load<uint64_t>(&text[i]));
      out += plain;
    }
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

void append_json_string(std::string_view text, bool terminal, Buffer& out) {
  out.reserve(out.size() + text.size() * kLongestJsonEscape + 2);
  char* at = out.as<char>() + out.size();
  *at = '"';
  at = write_json_text(text, terminal, at + 1);
  *at++ = '"';
  out.resize(static_cast<size_t>(at - out.as<char>()));
}

void append_tokens(const JsonToken*& token, bool terminal, Buffer& out) {
  const JsonToken value = *token++;
  if (value.kind < JsonKind::Array) {
    // JSON has no NaN or Infinity.
    const bool quoted = value.kind == JsonKind::String ||
                        (value.kind == JsonKind::Number && value.text().back() > '9');
    return quoted ? append_json_string(value.text(), terminal, out)
                  : out.append(value.data, value.size);
  }
  const bool is_object = value.kind == JsonKind::Object;
  out.push(is_object ? '{' : '[');
  for (uint32_t i = 0; i < value.size; ++i) {
    if (i != 0) out.push(',');
    append_tokens(token, terminal, out);
    if (!is_object) continue;
    out.push(':');
    append_tokens(token, terminal, out);
  }
  out.push(is_object ? '}' : ']');
}

}  // namespace zebra
