#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "format/language/lexer.h"
#include "format/schema/column_names.h"

// The names of nested fields, as hints, projections and conditions write them: `pos.x`,
// `"a b".c`. A bare name may hold dots itself, and a field that has all of it as its name wins.

namespace zebra {

struct FieldPath {
  const Field& field() const { return *fields.back(); }

  Token token;  // All of it.
  std::vector<uint32_t> positions;
  std::vector<const Field*> fields;  // A column, and then fields of records.
};

class PathParser {
 public:
  // `schema` must outlive this.
  explicit PathParser(const Schema& schema) : schema_(schema) {}

  // Reads the path that starts with `name`, the token just taken. `advice` ends the message for an
  // unknown column.
  FieldPath parse(Lexer& lexer, const Token& name, std::string_view advice = "");

  // Reads any `.name`s that follow.
  void extend(Lexer& lexer, FieldPath& path);

 private:
  void descend(const Lexer& lexer, Token name, FieldPath& path, std::string_view advice);

  const Schema& schema_;
  FieldFinder finder_;
};

// Reads `#{a|b}` after the name of a map. Gives no key if there is no `#`.
std::vector<Token> parse_map_keys(Lexer& lexer, const FieldPath& map);

}  // namespace zebra
