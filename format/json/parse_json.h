#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "zebra/json.h"

// What ColumnParser and parse_value do for a nested type. The texts need no padding.

namespace zebra {

// Appends values up to the first text that is refused.
std::optional<JsonFault> append_nested(const Type& type, std::span<const std::string_view> texts,
                                       Column& out);

Column parse_nested(const Type& type, std::string_view text);

}  // namespace zebra
