#include "format/language/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "format/language/spelling.h"
#include "zebra/error.h"

namespace zebra {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::array<std::string_view, 6> kLongSymbols = {"<=", ">=", "<>", "!=", "==", "::"};

char char_at(std::string_view text, size_t at) { return at < text.size() ? text[at] : '\0'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool starts_word(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}

bool starts_with_curly_quote(std::string_view text) {
  constexpr std::array<std::string_view, 4> kQuotes = {"\u2018", "\u2019", "\u201C", "\u201D"};
  return std::ranges::any_of(kQuotes,
                             [&](std::string_view quote) { return text.starts_with(quote); });
}

// The size of the white space character at the start of `text`, or 0. A no-break space counts,
// since text pasted from a page or a document holds them.
size_t blank_size(std::string_view text) {
  if (text.starts_with("\xC2\xA0")) return 2;
  return text.starts_with(' ') || (char_at(text, 0) >= '\t' && text[0] <= '\r') ? 1 : 0;
}

size_t word_end(std::string_view text, size_t at) {
  while (true) {
    const std::string_view rest = text.substr(at);
    const size_t joint = rest.starts_with("::")                           ? 2
                         : rest.starts_with('.') || rest.starts_with('#') ? 1
                                                                          : 0;
    const char c = char_at(rest, joint);
    if (!(starts_word(c) || is_digit(c)) || blank_size(rest.substr(joint)) != 0) return at;
    at += joint + 1;
  }
}

size_t number_end(std::string_view text, size_t at) {
  const auto digits_end = [&](size_t from) {
    while (is_digit(char_at(text, from))) ++from;
    return from;
  };
  at = digits_end(at);
  if (char_at(text, at) == '.') at = digits_end(at + 1);
  if (char_at(text, at) != 'e' && char_at(text, at) != 'E') return at;
  const size_t exponent =
      at + (char_at(text, at + 1) == '+' || char_at(text, at + 1) == '-' ? 2 : 1);
  return is_digit(char_at(text, exponent)) ? digits_end(exponent) : at;
}

bool starts_code_point(char c) { return (c & 0xC0) != 0x80; }

size_t count_code_points(std::string_view text) {
  return static_cast<size_t>(std::ranges::count_if(text, starts_code_point));
}

// The line and column of `at`, then the text around it with a mark below.
std::pair<std::string, std::string> show_place(std::string_view source, size_t at) {
  constexpr size_t kContext = 40;
  const std::string_view before = source.substr(0, at);
  const size_t line_begin = before.rfind('\n') + 1;  // npos + 1 is 0.
  const size_t line_end = std::min(source.find_first_of("\r\n", at), source.size());
  std::string place = fmt::format("column {}", count_code_points(before.substr(line_begin)) + 1);
  if (source.find('\n') != std::string_view::npos) {
    place = fmt::format("line {}, {}", std::ranges::count(before, '\n') + 1, place);
  }

  size_t begin = at - std::min(at - line_begin, kContext);
  size_t end = std::min(line_end, at + kContext);
  while (begin < at && !starts_code_point(source[begin])) ++begin;
  while (end > at && end < line_end && !starts_code_point(source[end])) --end;
  const std::string left = (begin > line_begin ? "..." : "") + printable(before.substr(begin));
  const std::string right = printable(source.substr(at, end - at)) + (end < line_end ? "..." : "");
  return {place, fmt::format("  {}{}\n  {:{}}^", left, right, "", count_code_points(left))};
}

}  // namespace

bool Token::is(std::string_view keyword_or_symbol) const {
  return (kind == TokenKind::Word || kind == TokenKind::Symbol) &&
         equal_ignoring_case(text, keyword_or_symbol);
}

bool is_word(std::string_view text) {
  return starts_word(char_at(text, 0)) && !text.starts_with(kByteOrderMark) &&
         !starts_with_curly_quote(text) && word_end(text, 0) == text.size();
}

Lexer::Lexer(std::string_view language, std::string_view source)
    : language_(language),
      source_(source.substr(source.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0)),
      current_(scan(0)) {}

Token Lexer::next() { return std::exchange(current_, scan(current_.end)); }

bool Lexer::accept(std::string_view keyword_or_symbol) {
  if (!current_.is(keyword_or_symbol)) return false;
  next();
  return true;
}

void Lexer::expect(std::string_view keyword_or_symbol) {
  if (!accept(keyword_or_symbol)) fail_expected(fmt::format("'{}'", keyword_or_symbol));
}

Token Lexer::expect_name(std::string_view what) {
  if (!current_.is_name()) fail_expected(what);
  return next();
}

int Lexer::expect_integer(std::string_view what, int low, int high) {
  int value = 0;
  const char* end = current_.text.data() + current_.text.size();
  const auto parsed = std::from_chars(current_.text.data(), end, value);
  if (current_.kind != TokenKind::Number || parsed.ec != std::errc() || parsed.ptr != end ||
      value < low || value > high) {
    fail_expected(fmt::format("{} from {} to {}", what, low, high));
  }
  next();
  return value;
}

void Lexer::expect_end(std::string_view what) const {
  if (!at_end()) fail_expected(what);
}

void Lexer::fail(const Token& at, std::string_view problem) const {
  const auto [place, excerpt] = show_place(source_, at.begin);
  throw InvalidArgument(fmt::format("bad {} at {}: {}\n{}", language_, place, problem, excerpt));
}

void Lexer::fail_expected(std::string_view what) const {
  const std::string found = at_end() ? "the end" : quoted_for_message(current_.text);
  fail(current_, fmt::format("expected {}, found {}", what, found));
}

size_t Lexer::skip_blanks(size_t from) const {
  while (true) {
    const std::string_view rest = source_.substr(from);
    if (rest.starts_with("--")) {
      from += std::min(rest.find_first_of("\r\n"), rest.size());
    } else if (rest.starts_with("/*")) {
      const size_t close = rest.find("*/", 2);
      if (close == std::string_view::npos) fail({.begin = from}, "this comment is never closed");
      from += close + 2;
    } else if (blank_size(rest) != 0) {
      from += blank_size(rest);
    } else {
      return from;
    }
  }
}

Token Lexer::scan_quoted(size_t from) const {
  const char quote = source_[from];
  Token token{quote == '"' ? TokenKind::QuotedName : TokenKind::String, "", from, from + 1};
  while (true) {
    const size_t close = source_.find(quote, token.end);
    if (close == std::string_view::npos) fail(token, "this quote is never closed");
    token.text += source_.substr(token.end, close - token.end);
    token.end = close + 1;
    if (char_at(source_, token.end) != quote) return token;
    token.text += source_[token.end++];
  }
}

Token Lexer::scan(size_t from) const {
  const size_t at = skip_blanks(from);
  const auto up_to = [&](TokenKind kind, size_t end) {
    return Token{kind, std::string(source_.substr(at, end - at)), at, end};
  };
  if (at == source_.size()) return up_to(TokenKind::End, at);

  const char c = source_[at];
  if (c == '"' || c == '\'') return scan_quoted(at);
  if (starts_with_curly_quote(source_.substr(at))) {
    fail({.begin = at}, "this is a curly quote; write ' around text and \" around a name");
  }
  if (starts_word(c)) return up_to(TokenKind::Word, word_end(source_, at));
  if (is_digit(c) || (c == '.' && is_digit(char_at(source_, at + 1)))) {
    return up_to(TokenKind::Number, number_end(source_, at));
  }
  const bool is_long = std::ranges::count(kLongSymbols, source_.substr(at, 2)) != 0;
  return up_to(TokenKind::Symbol, at + (is_long ? 2 : 1));
}

}  // namespace zebra
