#pragma once

#include <string>
#include <vector>

#include "format/language/lexer.h"
#include "zebra/schema.h"

namespace zebra {

// Reads the columns of a schema, or the fields of a record. They lie within `depth` nested types.
std::vector<Field> parse_fields(Lexer& lexer, int depth);

// The text that `parse_fields` reads.
std::string fields_to_string(const std::vector<Field>& fields, int depth);

}  // namespace zebra
