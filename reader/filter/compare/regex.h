#pragma once

#include <memory>
#include <string>
#include <string_view>

struct pcre2_real_code_8;

namespace zebra {

// A Java regex with DOTALL, run by PCRE2. Threads may share it.
class Regex {
 public:
  struct Flags {
    bool ignore_case = false;  // Of ASCII letters.
    bool utf8 = true;
  };

  // Throws InvalidArgument.
  Regex(std::string_view pattern, Flags flags);

  // Throws InvalidArgument if the search runs away.
  bool is_found_in(std::string_view bytes) const;

 private:
  using Code = std::unique_ptr<pcre2_real_code_8, void (*)(pcre2_real_code_8*)>;

  Code compile(const std::string& translated) const;

  std::string pattern_;
  Flags flags_;
  Code code_;

  // PCRE2 counts steps anew at each place that it tries. This makes the whole search one try.
  Code as_one_try_;  // Null if `code_` is anchored.
};

// A pattern's form among escaped operands. Its backslashes stay its own, and so does the \xNN of a
// printable byte, which might otherwise become an operator.
std::string escaped_regex(std::string_view pattern);
std::string unescaped_regex(std::string_view text);

// The pattern in PCRE2's syntax. Throws InvalidArgument for what only Java has.
std::string translate_java_regex(std::string_view pattern, Regex::Flags flags);

}  // namespace zebra
