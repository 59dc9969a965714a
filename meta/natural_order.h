#pragma once

#include <string_view>

namespace zebra {

// Orders names as people count: `part-2` before `part-10`. Only equal names tie.
bool naturally_before(std::string_view a, std::string_view b);

}  // namespace zebra
