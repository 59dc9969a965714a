#pragma once

#include <string_view>

#include "format/language/lexer.h"
#include "zebra/schema.h"

namespace zebra {

// Reads one type of the schema language.
Type parse_type(Lexer& lexer);

// Whether `word` needs quotes to be a column's name in a schema.
bool is_reserved(std::string_view word);

}  // namespace zebra
