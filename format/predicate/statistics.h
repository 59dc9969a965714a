#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "format/predicate/condition.h"
#include "zebra/batch.h"

// Types and columns here are in their stored form.

namespace zebra {

// Limits on the values of some rows, in a fixed size. For numbers they are ranks (rank.h), held to
// 64 bits. For text they are the eight bytes that follow a prefix which all the values share,
// padded with zeros, as a big-endian number less 2^63.
struct Bounds {
  bool contains(const Bounds& other) const { return min <= other.min && other.max <= max; }

  // These say that there is no value.
  int64_t min = INT64_MAX;
  int64_t max = INT64_MIN;
};

// The least text that has this bound.
std::string least_text(std::string_view prefix, int64_t bound);

Bounds merge_bounds(const Bounds& a, const Bounds& b);

// Up to 255 bytes with which every value starts; none for numbers.
std::string common_prefix(const Type& type, const Column& column);

// Null rows do not count. If there are any, `first` is a multiple of 8.
Bounds find_bounds(const Type& type, const Column& column, size_t first, size_t count,
                   size_t prefix_length);

// Turns bounds that follow `prefix` into bounds that follow nothing.
Bounds with_prefix(const Bounds& bounds, std::string_view prefix);

// Which of some rows pass a test, as far as is known without reading them.
enum class Verdict : uint8_t { None, Unknown, All };

struct Statistics {
  size_t rows;
  size_t null_count;
  Bounds bounds;
  std::string_view prefix;
};

Verdict judge(const ValueTest& test, const Type& type, const Statistics& statistics);

}  // namespace zebra
