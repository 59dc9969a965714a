#pragma once

#include <string_view>

#include "format/json/tokens.h"
#include "zebra/buffer.h"

namespace zebra {

// With its quotes.
void append_json_string(std::string_view text, bool terminal, Buffer& out);

// Appends the JSON, without white space, of the value at `token`, and moves `token` past it.
void append_tokens(const JsonToken*& token, bool terminal, Buffer& out);

}  // namespace zebra
