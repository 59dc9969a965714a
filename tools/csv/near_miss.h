#pragma once

#include <string>
#include <string_view>

namespace zebra::cli {

// Why a text that a person would take for a number or a date is neither, or else empty.
std::string near_miss(std::string_view text);

}  // namespace zebra::cli
