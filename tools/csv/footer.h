#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "tools/io/source.h"

namespace zebra::cli {

// All but the last `count` lines that are not blank.
std::unique_ptr<Source> without_last_lines(std::unique_ptr<Source> source, uint64_t count,
                                           std::string name);

// The first value of a row if that is a word such as "Total", or else empty.
std::string_view total_label(std::string_view row, char delimiter);

}  // namespace zebra::cli
