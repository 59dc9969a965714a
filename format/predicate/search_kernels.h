#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace zebra {

// The first place at which `needle`, which is not empty, lies in `text`; else `text.size()`.
// `text` must have the slack of a Buffer.
size_t find_text(std::string_view text, std::string_view needle);

bool is_ascii(const uint8_t* bytes, size_t size);

// Lowers only ASCII letters, and returns whether all was ASCII. `bytes` must have slack too.
bool lower_ascii(uint8_t* bytes, size_t size);

}  // namespace zebra
