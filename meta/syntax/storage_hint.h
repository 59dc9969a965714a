#pragma once

#include <string_view>
#include <vector>

#include "meta/definition.h"

namespace zebra {

// Reads a hint such as `[id, name] AS hot COMPRESS BY lz4; AS rest`. Each column lands in exactly
// one group, and the group of the unlisted ones comes last. Throws InvalidArgument.
std::vector<GroupDefinition> parse_storage_hint(std::string_view hint, const Schema& schema);

}  // namespace zebra
