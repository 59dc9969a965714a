#pragma once

#include <cstdint>
#include <vector>

#include "format/encoding/symbols/cut_text.h"

namespace zebra {

struct Uses {
  void add(const Uses& more) {
    all += more.all;
    at_end += more.at_end;
  }

  uint32_t all = 0;
  uint32_t at_end = 0;  // Of a value.
};

// Two codes that follow each other in a value.
struct Pair {
  uint16_t first;
  uint16_t second;
  Uses uses;
};

struct Usage {
  std::vector<Uses> by_code;
  std::vector<Pair> pairs;  // Those that come more than once.
};

Usage count_usage(const CutText& text, size_t table_size);

}  // namespace zebra
