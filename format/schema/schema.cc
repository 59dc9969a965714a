#include "zebra/schema.h"

#include "format/language/lexer.h"
#include "format/schema/check.h"
#include "format/schema/column_names.h"
#include "format/schema/type_syntax.h"
#include "zebra/error.h"

namespace zebra {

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
  Schema schema{.fields = parse_fields(lexer, 0)};
  lexer.expect_end("',' between columns, each written as name:type");
  check_schema(schema);
  return schema;
}

std::string Schema::to_string() const { return fields_to_string(fields, 0); }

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
