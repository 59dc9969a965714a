#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace zebra {

enum class TokenKind : uint8_t {
  Word,  // A keyword or a bare name. `.`, `#` and `::` between word characters are part of it.
  QuotedName,  // "unit price", with "" for a quote.
  String,      // 'text', with '' for a quote.
  Number,      // 12, 1.5, .5, 1e-3. A sign is a Symbol.
  Symbol,      // One of <= >= <> != == ::, or any other single character.
  End,
};

struct Token {
  TokenKind kind = TokenKind::End;
  std::string text;  // Without its quotes.
  size_t begin = 0;  // Byte positions in the source.
  size_t end = 0;

  bool is_name() const { return kind == TokenKind::Word || kind == TokenKind::QuotedName; }

  // Whether this is that symbol, or that keyword in any case.
  bool is(std::string_view keyword_or_symbol) const;
};

// Splits the schema, hint, sort, projection and where languages into tokens, skipping white space
// and comments. Every failure is an InvalidArgument that shows the place.
class Lexer {
 public:
  // `language` starts each error, as in "bad storage hint". Both views must outlive the lexer.
  Lexer(std::string_view language, std::string_view source);

  const Token& peek() const { return current_; }
  bool at_end() const { return current_.kind == TokenKind::End; }
  Token next();

  // Takes the next token if it is that keyword or symbol.
  bool accept(std::string_view keyword_or_symbol);
  void expect(std::string_view keyword_or_symbol);

  // `what` completes "expected ...", as in "a column name".
  Token expect_name(std::string_view what);
  int expect_integer(std::string_view what, int low, int high);
  void expect_end(std::string_view what) const;

  [[noreturn]] void fail(const Token& at, std::string_view problem) const;

  // Fails at the next token with "expected `what`, found ...".
  [[noreturn]] void fail_expected(std::string_view what) const;

 private:
  Token scan(size_t from) const;
  size_t skip_blanks(size_t from) const;
  Token scan_quoted(size_t from) const;

  std::string_view language_;
  std::string_view source_;
  Token current_;
};

// Whether `text` is one Word.
bool is_word(std::string_view text);

}  // namespace zebra
