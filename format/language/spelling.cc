#include "format/language/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace zebra {
namespace {

constexpr size_t kLongestShown = 100;

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// The fewest insertions, deletions and replacements that turn `a` into `b`, ignoring case.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char c : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (lower(c) == lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::string enquote(std::string_view text, char quote) {
  std::string out(1, quote);
  for (const char c : text) out.append(c == quote ? 2 : 1, c);
  return out + quote;
}

std::string printable(std::string_view text) {
  std::string out;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte == 0xC2 && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80) {  // U+0080 to U+009F
      out += fmt::format("\\xC2\\x{:02X}", static_cast<unsigned char>(text[++i]));
    } else if (byte < 0x20 || byte == 0x7F) {
      out += fmt::format("\\x{:02X}", byte);
    } else {
      out += text[i];
    }
  }
  return out;
}

std::string quoted_for_message(std::string_view text) {
  size_t size = std::min(text.size(), kLongestShown);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
  return fmt::format("'{}{}'", printable(text.substr(0, size)), size < text.size() ? "..." : "");
}

std::string suggestion(std::string_view name, const std::vector<std::string_view>& candidates) {
  name = name.substr(0, kLongestShown);
  std::string hint;
  size_t nearest = name.size() / 2 + 1;
  for (const std::string_view candidate : candidates) {
    const size_t distance = edit_distance(name, candidate.substr(0, kLongestShown));
    if (distance < nearest) {
      nearest = distance;
      hint = fmt::format("; did you mean {}?", quoted_for_message(candidate));
    }
  }
  return hint;
}

}  // namespace zebra
