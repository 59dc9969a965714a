#include <algorithm>

#include "format/language/spelling.h"
#include "format/schema/field_path.h"
#include "format/schema/selector.h"
#include "zebra/error.h"
#include "zebra/scan.h"

namespace zebra {
namespace {

// Takes one item, whatever the schema. A lone name loses its quotes.
std::string take_item(Lexer& lexer) {
  if (lexer.peek().is(",")) return "";
  const Token name = lexer.expect_name("a column name, bare or in double quotes");
  const auto spelling = [](const Token& token) {
    return token.kind == TokenKind::QuotedName ? enquote(token.text, '"') : token.text;
  };
  std::string item = spelling(name);
  const size_t name_length = item.size();
  while (lexer.accept(".")) item += "." + spelling(lexer.expect_name("the name of a field"));
  if (lexer.accept("#")) {
    lexer.expect("{");
    item += "#{";
    do {
      item += spelling(lexer.expect_name("a key, bare or in double quotes")) + "|";
    } while (lexer.accept("|"));
    if (!lexer.accept("}")) lexer.fail_expected("'|' or '}'");
    item.back() = '}';
  }
  return item.size() == name_length ? name.text : item;
}

Selector bind_path(const std::string& item, PathParser& paths) {
  Lexer lexer("projection", item);
  const Token name = lexer.expect_name("a column name");
  const FieldPath path = paths.parse(lexer, name);
  Selector selector = {Selector::Kind::Stored, path.field()};
  selector.field.name = path.token.text;
  for (const Field* field : path.fields) {
    selector.path.push_back(field->name);
    selector.field.nullable = selector.field.nullable || field->nullable;
  }
  std::vector<std::string> keys;
  for (Token& key : parse_map_keys(lexer, path)) keys.push_back(std::move(key.text));
  lexer.expect_end("the end of the item");
  if (keys.empty()) return selector;
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  selector.keys.emplace();
  for (const std::string& key : keys) selector.keys->push_back({key, key + '\0'});
  selector.field.name = item;
  return selector;
}

}  // namespace

std::vector<std::string> parse_projection(std::string_view text) {
  Lexer lexer("projection", text);
  std::vector<std::string> items;
  size_t without_empty_slots = 0;
  while (!lexer.at_end()) {
    if (!lexer.peek().is(",")) without_empty_slots = items.size() + 1;
    items.push_back(take_item(lexer));
    if (!lexer.accept(","))
      lexer.expect_end("',' (a name with spaces or signs needs double quotes)");
  }
  items.resize(without_empty_slots);
  return items;
}

std::vector<Selector> bind_projection(const std::optional<std::vector<std::string>>& items,
                                      const Schema& schema) {
  std::vector<Selector> selectors;
  selectors.reserve(items ? items->size() : schema.fields.size());
  if (!items) {
    for (const Field& field : schema.fields) selectors.push_back(Selector::whole(field));
    return selectors;
  }
  FieldFinder finder;
  PathParser paths(schema);
  for (const std::string& item : *items) {
    if (const std::optional<size_t> column = finder.find(schema.fields, item)) {
      selectors.push_back(Selector::whole(schema.fields[*column]));
    } else if (item.empty()) {
      selectors.push_back({Selector::Kind::Null, {"", {TypeId::Null}}});
    } else if (equal_ignoring_case(item, Selector::source_table().field.name)) {
      selectors.push_back(Selector::source_table());
    } else if (item[0] == '"' || is_word(item.substr(0, item.find_first_of(".#")))) {
      selectors.push_back(bind_path(item, paths));
    } else {
      throw InvalidArgument(unknown_column_message(schema, item));
    }
  }
  return selectors;
}

Schema schema_of(std::span<const Selector> selectors) {
  Schema schema;
  schema.fields.reserve(selectors.size());
  for (const Selector& selector : selectors) schema.fields.push_back(selector.field);
  return schema;
}

}  // namespace zebra
