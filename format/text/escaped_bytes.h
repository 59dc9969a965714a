#pragma once

#include <string>
#include <string_view>

#include "zebra/buffer.h"

// HBase's text form of bytes: printable ASCII stands for itself, but for the backslash; every other
// byte is \xNN.

namespace zebra {

std::string escaped(std::string_view bytes);

// Takes hex digits in either case. A backslash that starts no escape stands for itself.
void append_unescaped(std::string_view text, Buffer& out);

}  // namespace zebra
