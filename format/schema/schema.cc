#include "zebra/schema.h"

#include <unordered_set>

#include "format/language/lexer.h"
#include "format/language/spelling.h"
#include "format/schema/check.h"
#include "format/schema/column_names.h"
#include "format/schema/type_syntax.h"
#include "zebra/error.h"

namespace zebra {
namespace {

Field parse_field(Lexer& lexer) {
  const Token name = lexer.expect_name("a column name");
  if (name.kind == TokenKind::Word && is_reserved(name.text)) {
    lexer.fail(name, quoted_for_message(name.text) +
                         " is reserved; to name a column so, put it in double quotes");
  }
  Field field{.name = name.text};
  if (lexer.accept(":")) field.type = parse_type(lexer);
  if (lexer.accept("NOT")) {
    lexer.expect("NULL");
    field.nullable = false;
  }
  return field;
}

// The fields of one level.
std::vector<Field> parse_fields(Lexer& lexer) {
  std::vector<Field> fields;
  std::unordered_set<std::string> names;
  do {
    const Token name = lexer.peek();
    fields.push_back(parse_field(lexer));
    if (!names.insert(name.text).second) {
      lexer.fail(name, "column " + quoted_for_message(name.text) + " appears twice");
    }
  } while (lexer.accept(",") || lexer.accept(";"));
  return fields;
}

}  // namespace

size_t Type::width() const {
  switch (id) {
    case TypeId::Int8:
    case TypeId::UInt8:
      return 1;
    case TypeId::Int16:
    case TypeId::UInt16:
    case TypeId::Float16:
      return 2;
    case TypeId::Int32:
    case TypeId::UInt32:
    case TypeId::Float:
      return 4;
    case TypeId::Int64:
    case TypeId::UInt64:
    case TypeId::Double:
    case TypeId::Timestamp:
    case TypeId::Duration:
      return 8;
    case TypeId::Date:
      return unit == TimeUnit::Day ? 4 : 8;
    case TypeId::Time:
      return unit <= TimeUnit::Milli ? 4 : 8;
    case TypeId::Decimal:
    case TypeId::FixedBytes:
      return static_cast<size_t>(size);
    case TypeId::Record:
    case TypeId::List:
    case TypeId::FixedList:
    case TypeId::Map:
    case TypeId::Null:
    case TypeId::Bool:
    case TypeId::String:
    case TypeId::Bytes:
      break;
  }
  return 0;
}

Schema Schema::parse(std::string_view text) {
  Lexer lexer("schema", text);
  Schema schema{.fields = parse_fields(lexer)};
  lexer.expect_end("',' between columns, each written as name:type");
  check_schema(schema);
  return schema;
}

std::string Schema::to_string() const {
  std::string text;
  for (const Field& field : fields) {
    if (!text.empty()) text += ", ";
    text += is_word(field.name) && !is_reserved(field.name) ? field.name : enquote(field.name, '"');
    text += ':' + field.type.to_string();
    if (!field.nullable) text += " NOT NULL";
  }
  return text;
}

std::optional<size_t> Schema::find(std::string_view name) const {
  for (size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].name == name) return i;
  }
  return std::nullopt;
}

size_t Schema::index_of(std::string_view name) const {
  if (const std::optional<size_t> found = find(name)) return *found;
  throw InvalidArgument(unknown_column_message(*this, name));
}

}  // namespace zebra
