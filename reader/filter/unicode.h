#pragma once

#include <string>
#include <string_view>

namespace zebra {

// `bytes` as Java decodes UTF-8: with U+FFFD for what is invalid. The result may lie in `scratch`.
std::string_view repaired_utf8(std::string_view bytes, std::string& scratch);

// Java's `toLowerCase(Locale.ROOT)` of the same.
void lower_case(std::string_view bytes, std::string& out);

}  // namespace zebra
