#pragma once

#include <cstdint>
#include <vector>

#include "format/encoding/symbols/symbol_table.h"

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

// By code.
std::vector<Uses> count_uses(const CutText& text, size_t num_codes);

// Those that come more than once. `uses` are those of `text`.
std::vector<Pair> repeated_pairs(const CutText& text, const std::vector<Uses>& uses);

}  // namespace zebra
