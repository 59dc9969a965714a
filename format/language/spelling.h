#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "zebra/text.h"

namespace zebra {

// Ignores the case of ASCII letters.
bool equal_ignoring_case(std::string_view a, std::string_view b);

// `text` between two `quote`s, with each `quote` in it doubled: what the lexer reads back as
// `text`.
std::string enquote(std::string_view text, char quote);

// "; did you mean 'x'?" for the candidate nearest to `name`, or "" if none is near.
std::string suggestion(std::string_view name, const std::vector<std::string_view>& candidates);

}  // namespace zebra
