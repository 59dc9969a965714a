#include "tools/csv/dialect.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "zebra/text.h"

namespace zebra::cli {

void each_row_end(std::string_view text, const Dialect& dialect,
                  const std::function<void(size_t)>& take) {
  std::vector<uint32_t> ends(kRoomForEnds);
  FieldScan scan = dialect.start_scan();
  scan.blank_rows = true;
  while (scan.position < text.size()) {
    for (const uint32_t end : std::span(ends.data(), find_field_ends(text, scan, ends.data()))) {
      if (is_line_end(text[end])) take(end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
    }
  }
}

std::string not_utf8(char byte) {
  return fmt::format(
      "byte \\x{:02X} is not UTF-8; name the encoding, as in --encoding windows-1252",
      static_cast<uint8_t>(byte));
}

size_t count_line_ends(std::string_view text) {
  size_t count = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'))) ++count;
  }
  return count;
}

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

char* unquote(std::string_view field, char* out) {
  for (size_t from = 1;;) {
    const size_t quote = field.find('"', from);
    if (quote == std::string_view::npos) return nullptr;
    out += field.copy(out, quote - from, from);
    if (!field.substr(quote + 1).starts_with('"')) {
      return trimmed(field.substr(quote + 1)).empty() ? out : nullptr;
    }
    *out++ = '"';
    from = quote + 2;
  }
}

bool is_null_word(std::string_view field) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "\\N", "-", "?"});
  return std::ranges::count(kWords, field) != 0;
}

bool looks_like_data(std::string_view field) {
  constexpr std::string_view kDigits = "0123456789";
  if (field.find_first_not_of("0123456789+-.,/: ") == std::string_view::npos) {
    return field.find_first_of(kDigits) != std::string_view::npos;
  }
  TypeGuess guess;
  guess.add(field);
  // A column may well be called "inf".
  return guess.type().id == TypeId::Bool ||
         (!guess.settled() && field.find_first_of(kDigits) != std::string_view::npos);
}

bool name_needs_quotes(std::string_view name) {
  const auto is_special = [](char c) {
    return static_cast<unsigned char>(c) < ' ' ||
           std::string_view(",;|\"=#{[").find(c) != std::string_view::npos;
  };
  return name.empty() || trimmed(name) != name || name.starts_with("\xEF\xBB\xBF") ||
         std::ranges::any_of(name, is_special) || looks_like_data(name);
}

}  // namespace zebra::cli
