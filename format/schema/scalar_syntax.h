#pragma once

#include <string>

#include "format/language/lexer.h"
#include "zebra/schema.h"

namespace zebra {

// Reads the rest of a scalar type whose name, `word`, was just taken.
Type parse_scalar_type(Lexer& lexer, const Token& word);

std::string scalar_type_to_string(const Type& type);

}  // namespace zebra
