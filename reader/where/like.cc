#include "reader/where/like.h"

#include "format/base/after_prefix.h"
#include "reader/where/combine.h"
#include "reader/where/compare.h"

namespace zebra {
namespace {

std::optional<char> parse_escape(Lexer& lexer) {
  if (!lexer.accept("ESCAPE")) return std::nullopt;
  if (lexer.peek().kind != TokenKind::String || lexer.peek().text.size() > 1) {
    lexer.fail_expected("one ASCII character in single quotes");
  }
  const std::string text = lexer.next().text;
  return text.empty() ? std::nullopt : std::optional(text[0]);
}

struct Prefix {
  TextRange range;  // Holds every text that matches.
  bool exact;       // And no other.
};

Prefix prefix_of(const Lexer& lexer, const Token& pattern, std::optional<char> escape) {
  std::string prefix;
  bool open_ended = false;
  bool exact = true;
  for (size_t i = 0; i < pattern.text.size(); ++i) {
    const bool escaped = pattern.text[i] == escape;
    if (escaped && ++i == pattern.text.size()) {
      lexer.fail(pattern, "the pattern ends with its escape character");
    }
    const char c = pattern.text[i];
    open_ended = open_ended || (!escaped && (c == '%' || c == '_'));
    if (!open_ended) {
      prefix += c;
    } else if (escaped || c != '%') {
      exact = false;
    }
  }
  return {{prefix, open_ended ? after_prefix(prefix) : prefix + '\0'}, exact};
}

}  // namespace

Condition parse_like(Lexer& lexer, const Operand& subject, bool negated) {
  if (!subject.is_always_null() && !(subject.is_column() && subject.type->id == TypeId::String)) {
    lexer.fail(subject.token, "LIKE needs a string column, and not " + subject.describe());
  }
  if (lexer.peek().kind != TokenKind::String && !lexer.peek().is("NULL")) {
    lexer.fail_expected("a pattern in single quotes");
  }
  const Token pattern = lexer.next();
  const std::optional<char> escape = parse_escape(lexer);
  if (subject.is_always_null() || pattern.is("NULL")) return constant(false);
  const Prefix prefix = prefix_of(lexer, pattern, escape);
  Condition in_range = compare_text(subject.column, negated ? !kEqual : kEqual, prefix.range);
  if (prefix.exact) return in_range;
  Condition like{ColumnTest{subject.column, Like{pattern.text, escape, negated}}};
  if (negated || prefix.range.low.empty()) return like;
  return all_of({std::move(in_range), std::move(like)});
}

}  // namespace zebra
