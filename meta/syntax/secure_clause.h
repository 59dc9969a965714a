#pragma once

#include "format/language/lexer.h"
#include "zebra/storage.h"

namespace zebra {

// Reads what follows SECURE BY, such as `uid:ann gid:ops perm:640`.
Access parse_secure_clause(Lexer& lexer);

}  // namespace zebra
