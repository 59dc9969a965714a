#pragma once

#include <optional>
#include <string_view>

#include "zebra/schema.h"
#include "zebra/text.h"

// The general way to read one value, which ColumnParser takes when its short cuts do not apply.

namespace zebra {

// `true` or `false`, in any case.
std::optional<bool> scan_bool_word(std::string_view text);

// The integer that stores `text` in a type that `parse_floor` serves, if there is one.
std::optional<Int128> any_count(const Type& type, std::string_view text);

// The same, but only for a text that would leave a TypeGuess at `type`.
std::optional<Int128> guessed_count(const Type& type, std::string_view text);

}  // namespace zebra
