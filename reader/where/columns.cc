#include "reader/where/columns.h"

#include "reader/where/compare.h"
#include "zebra/text.h"

namespace zebra {
namespace {

const StoredNode* unless_absent(const StoredNode& node) { return node.is_absent ? nullptr : &node; }

Operand source_table_literal(Token name, std::optional<int32_t> position) {
  name.text = std::to_string(position.value_or(0));
  return {position ? Operand::Kind::Number : Operand::Kind::Null, std::move(name)};
}

}  // namespace

const StoredNode* ColumnOperands::find_column(const std::string& name) {
  const std::vector<Field>& fields = scope_.layout.schema().fields;
  const std::optional<size_t> position = finder_.find(fields, name);
  if (!position) return nullptr;
  if (column_.field != &fields[*position]) column_ = scope_.layout.node(*position);
  return unless_absent(column_);
}

const StoredNode* ColumnOperands::look_up(Lexer& lexer, const StoredNode* map, const Type& type,
                                          Operand& operand) {
  const Operand key = parse_literal(lexer);
  lexer.expect("]");
  Operand keys = {Operand::Kind::Column, operand.token, 0, &map_key(type).type};
  const auto has_key = [&] { return compare(lexer, keys, kEqual, key); };
  const Condition unplaced = has_key();
  if (map == nullptr || key.is_always_null()) return nullptr;
  if (!map->shares.empty()) {
    map = map->share_of(
        std::get<InTextRanges>(std::get<ColumnTest>(unplaced.node).test).ranges[0].low);
    if (map == nullptr) return nullptr;
  }
  keys.column = *map->map_keys().column;
  operand.entries.push_back({*map->column, {has_key()}});
  return &map->map_values();
}

Operand ColumnOperands::parse(Lexer& lexer, const Token& name, std::string_view advice) {
  if (name.is("source_table") && !finder_.find(scope_.schema.fields, name.text)) {
    Token lower = name;
    lower.text = "source_table";  // Rows in memory carry it as a column.
    if (finder_.find(scope_.schema.fields, lower.text)) return parse(lexer, lower, advice);
    return source_table_literal(name, scope_.source_table);
  }
  FieldPath path = paths_.parse(lexer, name, advice);
  Operand operand = {Operand::Kind::Column, path.token};
  const StoredNode* node = find_column(path.fields[0]->name);
  for (size_t walked = 1;; walked = path.fields.size(), paths_.extend(lexer, path)) {
    for (; node != nullptr && walked < path.fields.size(); ++walked) {
      node = unless_absent(node->children[path.positions[walked]]);
    }
    const Type& type = path.field().type;
    if (!lexer.peek().is("[") && !lexer.peek().is("#")) break;
    if (type.id != TypeId::Map || !lexer.accept("[")) {
      lexer.fail(lexer.peek(), type.id == TypeId::Map
                                   ? "a map's value is written map['key']"
                                   : "only a map has keys, and " +
                                         quoted_for_message(path.token.text) + " is not one");
    }
    node = look_up(lexer, node, type, operand);
    path.fields.push_back(&map_value(type));
    path.positions.push_back(1);
  }
  operand.type = &path.field().type;
  operand.is_absent = node == nullptr;
  const std::optional<size_t> column = node != nullptr ? node->column_of_nulls() : std::nullopt;
  operand.is_never_null = node != nullptr && !column;
  operand.column = column.value_or(0);
  return operand;
}

}  // namespace zebra
