#pragma once

#include <string_view>

#include "zebra/buffer.h"

// HBase's text form of bytes: printable ASCII stands for itself, but for the backslash; every other
// byte is \xNN.

namespace zebra {

// Needs four bytes for each one.
char* write_escaped(std::string_view bytes, char* out);

// Takes hex digits in either case. A backslash that starts no escape stands for itself.
void append_unescaped(std::string_view text, Buffer& out);

}  // namespace zebra
