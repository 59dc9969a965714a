#pragma once

#include <cstdint>
#include <string>

namespace zebra {

enum class SplitBy : uint8_t {
  Part,  // Runs of whole parts.
  Rows,  // About equal shares of the bytes that are read.
  Key,   // Likewise, but rows with equal keys stay together.
};

// A share of a table's rows, which can be sent to another process and read there.
struct Split {
  std::string token;  // Plain ASCII. A reader of other tables refuses it.
  uint64_t num_rows = 0;
};

}  // namespace zebra
