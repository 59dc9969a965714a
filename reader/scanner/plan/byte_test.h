#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "format/predicate/condition.h"
#include "zebra/filters.h"

namespace zebra {

// They ascend and do not touch.
using ByteRanges = std::vector<TextRange>;

inline ByteRanges all_bytes() { return {TextRange{}}; }
bool is_all(const ByteRanges& ranges);

TextRange just(const std::string& bytes);
TextRange starting_with(const std::string& prefix);

// As filters give their bounds: an empty one is open.
TextRange between(const std::string& low, bool include_low, const std::string& high,
                  bool include_high);

// `ranges` may overlap or be empty, in any order.
ByteRanges unite(std::vector<TextRange> ranges);
ByteRanges intersect(ByteRanges a, ByteRanges b);
ByteRanges complement(const ByteRanges& ranges);

// Which bytes lie in `ranges` once `prefix` is put before them.
ByteRanges without_prefix(const ByteRanges& ranges, const std::string& prefix);

// How many ends of ranges are at or before `bytes`: an odd number if it lies in one.
size_t ends_before(const ByteRanges& ranges, std::string_view bytes);

// A test of a key, family, qualifier or value.
struct ByteTest {
  static ByteTest of(const CellTest& test);
  static ByteTest of(const FuzzyRowFilter& filter);

  bool passes(std::string_view bytes) const {
    return rest ? rest(bytes) : ends_before(ranges, bytes) % 2 == 1;
  }

  ByteRanges ranges = all_bytes();             // All that passes lies in them.
  std::function<bool(std::string_view)> rest;  // The test itself, if the ranges do not tell all.
  bool may_throw = false;

  // What it was made of, if either. `rest` keeps it alive.
  const BuiltinComparator* comparator = nullptr;
  const FuzzyRowFilter* fuzzy = nullptr;
};

}  // namespace zebra
