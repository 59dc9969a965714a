#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "zebra/schema.h"

// A condition bound to a table's layout, in the form that is run on stored pages. It has no NOT:
// negation is pushed into the tests, and only IsNull passes a null, which gives SQL's three-valued
// logic.

namespace zebra {

// Both ends are included.
struct OrdinalRange {
  Int128 low;
  Int128 high;
};

// Passes a value of any type but String, Bytes and FixedBytes whose ordinal (see ordinal.h) lies
// in one of the ranges. They ascend and do not overlap.
struct InOrdinalRanges {
  std::vector<OrdinalRange> ranges;
};

// From `low`, included, up to `high`, excluded, in unsigned byte order. The value that follows
// `x` is `x` with a zero byte added.
struct TextRange {
  std::string low;
  std::optional<std::string> high;
};

// Passes a String, Bytes or FixedBytes value in one of the ranges. They ascend and do not overlap.
struct InTextRanges {
  std::vector<TextRange> ranges;
};

// SQL's LIKE on a String: `%` is any text, and `_` is one code point.
struct Like {
  std::string pattern;
  std::optional<char> escape;
  bool negated = false;
};

struct Column;

// Any other test, of which statistics know nothing. `mark` sets the bits of the values that pass.
// It gets them in their stored form, on any thread, and may get a dictionary in place of rows.
struct OpaqueTest {
  std::function<void(const Column& values, uint8_t* bits)> mark;
};

struct IsNull {
  bool negated = false;
};

using ValueTest = std::variant<InOrdinalRanges, InTextRanges, Like, OpaqueTest, IsNull>;

struct ColumnTest {
  size_t column;  // A stored column.
  ValueTest test;
};

// Passes a row in which `left` stands to `right` in one of the accepted ways. Both are text; or
// one is a float, and they compare as doubles; or their ordinals have the same unit.
struct ColumnComparison {
  size_t left;
  size_t right;
  bool accept_less;
  bool accept_equal;
  bool accept_greater;
};

struct Condition;

// With no terms it passes every row.
struct AllOf {
  std::vector<Condition> terms;
};

// With no terms it passes no row.
struct AnyOf {
  std::vector<Condition> terms;
};

// Passes a list or map in which one item passes all of the terms; or, if negated, no item does.
struct AnyItem {
  size_t ends;
  std::vector<Condition> terms;  // On the stored columns of its items.
  bool negated = false;
};

struct Condition {
  std::variant<AllOf, AnyOf, ColumnTest, ColumnComparison, AnyItem> node;
};

}  // namespace zebra
