#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace zebra::cli {

// 1,234,567
std::string with_commas(uint64_t number);

// "1 row", "1,234 rows"
std::string counted(uint64_t number, std::string_view thing);

// "512 B", "1.5 MB"
std::string in_bytes(uint64_t size);

}  // namespace zebra::cli
