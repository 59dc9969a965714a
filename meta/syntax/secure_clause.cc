#include "meta/syntax/secure_clause.h"

namespace zebra {
namespace {

// A quoted name, or tokens with no space between them, as in `www-data`.
std::string parse_account(Lexer& lexer) {
  if (lexer.peek().kind == TokenKind::QuotedName) {
    const Token name = lexer.next();
    if (name.text.empty() || name.text.find('\0') != std::string::npos) {
      lexer.fail(name, "no account can have this name");
    }
    return name.text;
  }
  const auto continues = [&] {
    const Token& next = lexer.peek();
    return next.kind == TokenKind::Word || next.kind == TokenKind::Number || next.is("-");
  };
  if (!continues()) lexer.fail_expected("the name or number of an account");
  Token name = lexer.next();
  while (continues() && lexer.peek().begin == name.end) {
    name.end = lexer.peek().end;
    name.text += lexer.next().text;
  }
  return name.text;
}

uint32_t parse_mode(Lexer& lexer) {
  const std::string& digits = lexer.peek().text;
  if (digits.size() != 3 || digits.find_first_not_of("01234567") != std::string::npos) {
    lexer.fail_expected("three octal digits, such as 640");
  }
  return static_cast<uint32_t>(std::stoul(lexer.next().text, nullptr, 8));
}

}  // namespace

Access parse_secure_clause(Lexer& lexer) {
  const auto setting = [&](std::string_view key, bool given) {
    if (!lexer.peek().is(key)) return false;
    if (given) lexer.fail(lexer.peek(), "this setting is given twice");
    lexer.next();
    lexer.expect(":");
    return true;
  };
  Access access;
  std::optional<uint32_t> mode;
  while (true) {
    if (setting("uid", !access.user.empty())) {
      access.user = parse_account(lexer);
    } else if (setting("gid", !access.group.empty())) {
      access.group = parse_account(lexer);
    } else if (setting("perm", mode.has_value())) {
      mode = parse_mode(lexer);
    } else {
      break;
    }
  }
  if (!mode && access == Access()) lexer.fail_expected("uid:, gid: or perm:");
  // The usual mode lets everyone read, which would make naming an owner pointless.
  access.mode = mode.value_or(access.group.empty() ? 0600 : 0640);
  return access;
}

}  // namespace zebra
