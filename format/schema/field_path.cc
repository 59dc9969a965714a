#include "format/schema/field_path.h"

#include <fmt/core.h>

#include "format/nest/placement.h"
#include "zebra/text.h"

namespace zebra {
namespace {

// The most dots within one field's bare name, when a path goes on after it.
constexpr size_t kMostDots = 64;

std::string describe(const FieldPath& path) {
  return fmt::format("{} is {}", quoted_for_message(path.field().name),
                     quoted_for_message(path.field().type.to_string()));
}

}  // namespace

FieldPath PathParser::parse(Lexer& lexer, const Token& name, std::string_view advice) {
  FieldPath path = {.token = name};
  descend(lexer, name, path, advice);
  extend(lexer, path);
  return path;
}

void PathParser::extend(Lexer& lexer, FieldPath& path) {
  while (lexer.accept(".")) {
    const Token name = lexer.expect_name("the name of a field");
    descend(lexer, name, path, "");
    path.token.text += "." + name.text;
    path.token.end = name.end;
  }
}

void PathParser::descend(const Lexer& lexer, Token name, FieldPath& path, std::string_view advice) {
  while (true) {
    const bool is_column = path.fields.empty();
    if (!is_column && path.field().type.id != TypeId::Record) {
      lexer.fail(name, "only a record has fields that can be named, and " + describe(path));
    }
    const std::vector<Field>& fields = is_column ? schema_.fields : path.field().type.children;
    const std::string_view text = name.text;
    size_t length = text.size();
    std::optional<size_t> position = finder_.find(fields, text);
    for (size_t from = 0, dots = 0; !position && name.kind == TokenKind::Word && dots < kMostDots;
         from = length + 1, ++dots) {
      length = text.find_first_of(".#", from);
      if (length == std::string_view::npos) break;
      position = finder_.find(fields, text.substr(0, length));
    }
    if (!position && is_column) {
      lexer.fail(name, unknown_column_message(schema_, text).append(advice));
    }
    if (!position) {
      lexer.fail(name, fmt::format("{} has no field {}{}", quoted_for_message(path.field().name),
                                   quoted_for_message(text), nearest_field(fields, text)));
    }
    path.positions.push_back(static_cast<uint32_t>(*position));
    path.fields.push_back(&fields[*position]);
    if (length == text.size()) return;
    name.begin += length + 1;
    if (text[length] == '#') {
      lexer.fail(name, path.field().type.id == TypeId::Map
                           ? "a map's keys are written map#{a|b}, or in a condition map['a']"
                           : "only a map has keys, and " + describe(path));
    }
    name.text.erase(0, length + 1);
  }
}

std::vector<Token> parse_map_keys(Lexer& lexer, const FieldPath& map) {
  std::vector<Token> keys;
  if (!lexer.peek().is("#")) return keys;
  if (!is_map_with_text_keys(map.field().type)) {
    lexer.fail(lexer.peek(), "'#' needs a map with string or bytes keys, and " + describe(map));
  }
  lexer.next();
  lexer.expect("{");
  do {
    keys.push_back(lexer.expect_name("a key, bare or in double quotes"));
  } while (lexer.accept("|"));
  if (!lexer.accept("}")) lexer.fail_expected("'|' or '}'");
  if (lexer.peek().is(".") || lexer.peek().is("#")) {
    lexer.fail(lexer.peek(), "the values of a map cannot be taken apart");
  }
  return keys;
}

}  // namespace zebra
