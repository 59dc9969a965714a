// Rewrites what PCRE2 spells differently from Java, and refuses what it would misread.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "format/language/spelling.h"
#include "format/text/escaped_bytes.h"
#include "reader/filter/compare/regex.h"
#include "zebra/error.h"

namespace zebra {
namespace {

// In Java these are ASCII only.
constexpr std::array<std::string_view, 13> kPosixClasses = {
    "Alnum", "Alpha", "ASCII", "Blank", "Cntrl", "Digit", "Graph",
    "Lower", "Print", "Punct", "Space", "Upper", "XDigit"};

class Translator {
 public:
  Translator(std::string_view pattern, Regex::Flags flags)
      : pattern_(pattern), rest_(pattern), utf8_(flags.utf8), ignores_case_(flags.ignore_case) {}

  std::string translate() && {
    while (!rest_.empty()) {
      if (rest_.starts_with('\\')) {
        escape();
      } else if (in_class_) {
        class_item();
      } else if (rest_.starts_with('[')) {
        in_class_ = true;
        copy(rest_.starts_with("[^") ? 2 : 1);
        if (rest_.starts_with(']')) copy(1);
      } else if (rest_.starts_with("(?")) {
        inline_flags();
      } else {
        character();
      }
    }
    return std::move(out_);
  }

 private:
  std::string_view take(size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void copy(size_t size) { out_ += take(size); }

  [[noreturn]] void refuse(std::string_view what) const {
    throw InvalidArgument(
        fmt::format("bad regex {}: {} is not supported", quoted_for_message(pattern_), what));
  }

  // Java ignores the case of other letters than ASCII's only under the flag u.
  void literal(std::string_view spelling) {
    const bool keep_case = ignores_case_ && !unicode_case_ && !in_class_;
    out_ += keep_case ? fmt::format("(?-i:{})", spelling) : spelling;
  }

  void character() {
    if ((rest_[0] & 0x80) == 0 || !utf8_) return copy(1);
    literal(take(static_cast<size_t>(std::countl_one(static_cast<uint8_t>(rest_[0])))));
  }

  void class_item() {
    if (rest_.starts_with('[')) refuse("a class within a class (write \\[ for a bracket)");
    if (rest_.starts_with("&&")) refuse("&& within a class");
    in_class_ = !rest_.starts_with(']');
    copy(1);
  }

  void inline_flags() {
    copy(2);
    const std::string_view flags = rest_.substr(0, rest_.find_first_not_of("idmsuxU-"));
    for (const char flag : take(flags.size())) {
      if (flag == 'U' || flag == 'd') refuse(fmt::format("the flag {}", flag));
      ignores_case_ = ignores_case_ || flag == 'i';
      if (flag == 'u') {
        unicode_case_ = flags.find('u') < flags.find('-');
      } else {
        out_ += flag;
      }
    }
  }

  void escape() {
    if (rest_.starts_with("\\Q")) {
      const size_t end = rest_.find("\\E");
      copy(end == std::string_view::npos ? end : end + 2);
    } else if (rest_.starts_with("\\u") && rest_.size() >= 6) {
      literal(fmt::format("\\x{{{}}}", take(6).substr(2)));
    } else if (rest_.starts_with("\\0")) {
      take(2);
      const size_t most = rest_.substr(0, 1) <= "3" ? 3 : 2;
      out_ += fmt::format("\\o{{{}}}", take(std::min(most, rest_.find_first_not_of("01234567"))));
    } else if (rest_.starts_with("\\p{") || rest_.starts_with("\\P{")) {
      property();
    } else {
      copy(rest_.starts_with("\\c") ? 3 : 2);
    }
  }

  void property() {
    const std::string_view opening = take(3);
    const std::string_view name = rest_.substr(0, rest_.find('}'));
    if (std::ranges::count(kPosixClasses, name) == 0 || name.size() == rest_.size()) {
      out_ += opening;
      if (rest_.starts_with("Is")) take(2);
      return;
    }
    std::string item = opening[1] == 'P' ? "[:^" : "[:";
    for (const char c : take(name.size() + 1).substr(0, name.size())) {
      item += static_cast<char>(c | 0x20);
    }
    out_ += in_class_ ? item + ":]" : "[" + item + ":]]";
  }

  std::string_view pattern_;
  std::string_view rest_;
  bool utf8_;
  bool ignores_case_;  // Anywhere so far.
  bool unicode_case_ = false;
  bool in_class_ = false;
  std::string out_;
};

bool is_printable(char byte) { return byte >= ' ' && byte <= '~'; }

// The byte of a \xNN at the start of `text`, unless that is printable.
std::optional<char> unprintable_escape(std::string_view text) {
  if (!text.starts_with("\\x")) return std::nullopt;
  Buffer bytes;
  append_unescaped(text.substr(0, 4), bytes);
  const char byte = bytes.as<char>()[0];
  return is_printable(byte) ? std::nullopt : std::optional(byte);
}

}  // namespace

std::string escaped_regex(std::string_view pattern) {
  std::string text;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (unprintable_escape(pattern.substr(i))) {
      text += fmt::format("\\x{{{}}}", pattern.substr(i + 2, 2));
      i += 3;
    } else if (pattern[i] != '\\') {
      text += escaped(pattern.substr(i, 1));
    } else if (i + 1 == pattern.size() || is_printable(pattern[i + 1])) {
      text += pattern.substr(i++, 2);
    }
  }
  return text;
}

std::string unescaped_regex(std::string_view text) {
  std::string pattern;
  while (!text.empty()) {
    const std::optional<char> byte = unprintable_escape(text);
    const std::string_view taken = text.substr(0, byte ? 4 : text[0] == '\\' ? 2 : 1);
    pattern += byte ? std::string_view(&*byte, 1) : taken;
    text.remove_prefix(taken.size());
  }
  return pattern;
}

std::string translate_java_regex(std::string_view pattern, Regex::Flags flags) {
  return Translator(pattern, flags).translate();
}

}  // namespace zebra
