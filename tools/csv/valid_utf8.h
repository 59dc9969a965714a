#pragma once

#include <cstddef>
#include <string_view>

namespace zebra::cli {

// As `valid_utf8_prefix`, at SIMD speed where all is valid. It stands alone as simdjson is slow to
// compile.
size_t valid_size(std::string_view text);

}  // namespace zebra::cli
