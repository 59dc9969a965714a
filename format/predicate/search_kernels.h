#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace zebra {

// The first place at which `needle`, which is not empty, lies in `text`; else `text.size()`.
// `text` must have the slack of a Buffer.
size_t find_text(std::string_view text, std::string_view needle);

bool is_ascii(const uint8_t* bytes, size_t size);

// Copies `bytes` with ASCII letters lowered. Returns whether they may hold a longer character.
// Both places must have slack too, and may be the same.
bool lower_ascii(const uint8_t* bytes, size_t size, uint8_t* out);

}  // namespace zebra
