#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "zebra/schema.h"

// The format strings of Arrow's C data interface.

namespace zebra {

// That of the plain layout. Requires a valid type.
std::string arrow_format(const Type& type);

// The logical type of any layout, without its children, or nothing if Zebra has no such type.
std::optional<Type> type_from_arrow_format(std::string_view format);

// Names a format that has no type in Zebra, for a message.
std::string describe_arrow_format(std::string_view format);

}  // namespace zebra
