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
  std::string pattern_;
  bool utf8_;
  std::unique_ptr<pcre2_real_code_8, void (*)(pcre2_real_code_8*)> code_;
};

// The pattern in PCRE2's syntax. Throws InvalidArgument for what only Java has.
std::string translate_java_regex(std::string_view pattern, Regex::Flags flags);

}  // namespace zebra
