#include "format/schema/type_syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "format/language/spelling.h"
#include "format/schema/check.h"
#include "format/schema/nested.h"
#include "format/schema/scalar_syntax.h"

namespace zebra {
namespace {

// Those of the original language. The newer type names were legal column names in it, and remain
// so.
constexpr auto kReserved =
    std::to_array<std::string_view>({"int", "long", "float", "double", "bool", "boolean", "string",
                                     "bytes", "record", "map", "collection"});

// Whether `word` needs quotes to be a name.
bool is_reserved(std::string_view word, int depth) {
  const auto is = [&](std::string_view reserved) { return equal_ignoring_case(word, reserved); };
  return std::ranges::any_of(kReserved, is) || (depth == 0 && is("source_table"));
}

Type parse_type(Lexer& lexer, const Token& word, int depth);

Token take_type_name(Lexer& lexer) {
  if (lexer.peek().kind != TokenKind::Word) lexer.fail_expected("a type");
  return lexer.next();
}

bool parse_nullable(Lexer& lexer) {
  if (!lexer.accept("NOT")) return true;
  lexer.expect("NULL");
  return false;
}

// [name:]type [NOT NULL][, size]
Type parse_list(Lexer& lexer, bool of_records, int depth) {
  Type list = list_of({});
  Field& item = list.children[0];
  Token word = lexer.expect_name("a type");
  if (word.kind == TokenKind::QuotedName || lexer.peek().is(":")) {
    lexer.expect(":");
    item.name = std::exchange(word, take_type_name(lexer)).text;
  }
  if (of_records && !word.is("record")) {
    lexer.fail(word, "a collection holds one record(...); for other items, write list(...)");
  }
  item.type = parse_type(lexer, word, depth);
  item.nullable = parse_nullable(lexer);
  if (!of_records && lexer.accept(",")) {
    list.id = TypeId::FixedList;
    list.size = lexer.expect_integer("a size", 0, kMaxFixedItems);
  }
  return list;
}

// [key, ]value [NOT NULL]
Type parse_map(Lexer& lexer, int depth) {
  const Token first = take_type_name(lexer);
  Type key{.id = TypeId::String};
  Type value = parse_type(lexer, first, depth);
  if (lexer.accept(",")) {
    if (value.is_nested() || value.id == TypeId::Null) {
      lexer.fail(first, "the keys of a map must be scalars other than null");
    }
    key = std::exchange(value, parse_type(lexer, take_type_name(lexer), depth));
  }
  Type map = map_of(std::move(key), std::move(value));
  map.children[0].type.children[1].nullable = parse_nullable(lexer);
  return map;
}

// The rest of a type whose name, `word`, was just taken.
Type parse_type(Lexer& lexer, const Token& word, int depth) {
  if (!word.is("record") && !word.is("collection") && !word.is("list") && !word.is("map")) {
    return parse_scalar_type(lexer, word);
  }
  if (++depth > kMaxNesting) lexer.fail(word, "this is " + too_deep());
  if (word.is("map") && !lexer.peek().is("(")) return map_of({TypeId::String}, {TypeId::Bytes});
  lexer.expect("(");
  Type type = word.is("record") ? Type{.id = TypeId::Record, .children = parse_fields(lexer, depth)}
              : word.is("map")  ? parse_map(lexer, depth)
                                : parse_list(lexer, word.is("collection"), depth);
  lexer.expect(")");
  return type;
}

std::string name_to_string(const std::string& name, int depth) {
  return is_word(name) && !is_reserved(name, depth) ? name : enquote(name, '"');
}

std::string type_and_nullability(const Field& field) {
  return field.type.to_string() + (field.nullable ? "" : " NOT NULL");
}

}  // namespace

std::vector<Field> parse_fields(Lexer& lexer, int depth) {
  const std::string_view noun = depth == 0 ? "column" : "field";
  std::vector<Field> fields;
  std::unordered_set<std::string> names;
  do {
    const Token name = lexer.expect_name(depth == 0 ? "a column name" : "a field name");
    if (name.kind == TokenKind::Word && is_reserved(name.text, depth)) {
      lexer.fail(name, fmt::format("{} is reserved; to name a {} so, put it in double quotes",
                                   quoted_for_message(name.text), noun));
    }
    if (!names.insert(name.text).second) {
      lexer.fail(name, fmt::format("{} {} appears twice", noun, quoted_for_message(name.text)));
    }
    Field& field = fields.emplace_back(Field{.name = name.text});
    if (lexer.accept(":")) field.type = parse_type(lexer, take_type_name(lexer), depth);
    field.nullable = parse_nullable(lexer);
  } while (lexer.accept(",") || lexer.accept(";"));
  return fields;
}

std::string fields_to_string(const std::vector<Field>& fields, int depth) {
  std::string text;
  for (const Field& field : fields) {
    if (!text.empty()) text += ", ";
    text += name_to_string(field.name, depth) + ':' + type_and_nullability(field);
  }
  return text;
}

std::string Type::to_string() const {
  if (id == TypeId::Record) return fmt::format("record({})", fields_to_string(children, 1));
  if (!is_nested() || children.empty()) return scalar_type_to_string(*this);
  const Field& item = children[0];
  if (id == TypeId::Map && item.type.children.size() == 2) {
    const Type& key = map_key(*this).type;
    return fmt::format("map({}{})", key.id == TypeId::String ? "" : key.to_string() + ", ",
                       type_and_nullability(map_value(*this)));
  }
  const std::string items =
      item.name == "item" ? type_and_nullability(item) : fields_to_string(children, 1);
  if (id == TypeId::FixedList) return fmt::format("list({}, {})", items, size);
  return fmt::format("{}({})", item.type.id == TypeId::Record ? "collection" : "list", items);
}

}  // namespace zebra
