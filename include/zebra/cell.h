#pragma once

#include <cstdint>
#include <string_view>

namespace zebra {

// One value as HBase sees it. It owns nothing. Cells sort by row, family and qualifier as unsigned
// bytes, then newest first.
struct Cell {
  std::string_view row;
  std::string_view family;
  std::string_view qualifier;
  int64_t timestamp = 0;
  std::string_view value;
  uint64_t origin = 0;  // Zebra's note of where the value is stored. Filters leave it alone.
};

}  // namespace zebra
