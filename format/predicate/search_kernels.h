#pragma once

#include <cstddef>
#include <string_view>

namespace zebra {

// The first place at which `needle`, which is not empty, lies in `text`; else `text.size()`.
// `text` must have the slack of a Buffer.
size_t find_text(std::string_view text, std::string_view needle);

}  // namespace zebra
