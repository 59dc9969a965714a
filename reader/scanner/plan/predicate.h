#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

#include "meta/cell_view.h"
#include "reader/scanner/plan/byte_test.h"
#include "zebra/scan.h"

namespace zebra {

// What a cell or a row must be like. It has no state and no negation, so putting "always" in the
// place of any test can only let more pass.
struct Predicate {
  enum class Kind : uint8_t {
    All,
    Any,
    Key,
    Family,
    Qualifier,
    Value,
    Timestamp,
    SomeCell,  // Of a row: one of its cells passes the only term.
    NoCell,    // None does. The term tests only families and qualifiers.
  };
  using Kinds = std::initializer_list<Kind>;

  static Predicate constant(bool passes) { return {passes ? Kind::All : Kind::Any}; }
  static Predicate test(Kind part, ByteTest test);
  static Predicate test(Kind part, std::vector<TextRange> ranges);
  static Predicate column(const std::string& family, const std::string& qualifier);
  static Predicate selection(std::span<const CellSelection> cells);

  // These flatten what is nested, and fold constants.
  static Predicate all(std::vector<Predicate> terms);
  static Predicate any(std::vector<Predicate> terms);

  bool always() const { return kind == Kind::All && terms.empty(); }
  bool never() const { return kind == Kind::Any && terms.empty(); }
  bool is_junction() const { return kind == Kind::All || kind == Kind::Any; }
  bool mentions(Kind part) const;

  // With "always" for every test of another kind.
  Predicate only(Kinds parts) const;

  // Where the key or qualifier of all that passes lies.
  ByteRanges ranges_of(Kind part) const;

  // Whether those ranges are all that it says.
  bool is_ranges_of(Kind part) const;

  // The outcome of one test. If it throws it stays, for the walk to throw if it comes to them.
  Predicate for_bytes(std::string_view tested) const;

  // What is left to test of the cells of one source, and of the marker cell.
  Predicate for_source(const CellSource& source) const;
  Predicate for_marker() const;

  Kind kind = Kind::All;
  std::vector<Predicate> terms;
  std::shared_ptr<const ByteTest> bytes;
  std::vector<OrdinalRange> timestamps;
};

// The qualifiers that a map can give.
ByteRanges qualifiers_of(const CellSource& map);

}  // namespace zebra
