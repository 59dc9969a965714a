#include "reader/scanner/plan/value_condition.h"

#include <algorithm>
#include <atomic>
#include <limits>

#include "format/base/bits.h"
#include "format/base/ordinal.h"
#include "format/key/cell_bytes.h"
#include "reader/filter/compare/unicode.h"
#include "reader/where/combine.h"

namespace zebra {
namespace {

// Finding the ends of more among the ordinals would take longer than testing each value.
constexpr size_t kMostBisectedRanges = 64;

bool compares_as_number(const BuiltinComparator& comparator, const Type& type) {
  const bool is_integer = !is_float(type) && type.id != TypeId::Decimal;
  switch (comparator.kind()) {
    case ComparatorKind::Byte:
      return is_integer && type.width() == 1;
    case ComparatorKind::Short:
      return is_integer && type.width() == 2;
    case ComparatorKind::Int:
      return is_integer && type.width() == 4;
    case ComparatorKind::Long:
      return is_integer && type.width() == 8;
    case ComparatorKind::Float:
      return type.id == TypeId::Float;
    case ComparatorKind::Double:
      return type.id == TypeId::Double;
    default:
      return comparator.kind() == ComparatorKind::Decimal && type.id == TypeId::Decimal;
  }
}

// Whether, within each of `monotone_spans`, values move one way through the test's outcomes.
bool can_bisect(const ByteTest& test, const Type& type) {
  if (is_text(type) || type.id == TypeId::Bool) return false;
  if (test.rest) return test.comparator != nullptr && compares_as_number(*test.comparator, type);
  return type.id != TypeId::Decimal && test.ranges.size() <= kMostBisectedRanges;
}

// Bytes change direction at the sign bit, and NaNs with that bit compare above all.
std::vector<OrdinalRange> monotone_spans(const Type& type) {
  // 38 digits fit, with room to add.
  const Int128 half = type.width() == 16 ? static_cast<Int128>(UInt128{3} << 125)
                                         : Int128{1} << (8 * type.width() - 1);
  if (is_unsigned(type)) return {{0, half - 1}, {half, 2 * half - 1}};
  if (type.id != TypeId::Float && type.id != TypeId::Double) return {{-half, -1}, {0, half - 1}};
  const Int128 lowest = type.id == TypeId::Float
                            ? float_ordinal(-std::numeric_limits<float>::infinity())
                            : float_ordinal(-std::numeric_limits<double>::infinity());
  return {{-half, lowest - 1}, {lowest, -1}, {0, half - 1}};
}

// Finds the ordinals that pass by asking the test itself, so that the two cannot disagree.
class Bisection {
 public:
  Bisection(const ByteTest& test, const Type& type) : test_(test), type_(type) {}

  std::vector<OrdinalRange> passing() && {
    for (const auto [low, high] : monotone_spans(type_)) search(low, high);
    return std::move(passing_);
  }

 private:
  std::string_view bytes_of(Int128 ordinal) {
    if (is_float(type_) && ordinal < 0) ordinal ^= (Int128{1} << (8 * type_.width() - 1)) - 1;
    store(value_.values.data(), ordinal);
    bytes_.clear();
    append_cell_bytes(type_, value_, 0, bytes_);
    return bytes_;
  }

  size_t outcome(Int128 ordinal) {
    if (!test_.rest) return ends_before(test_.ranges, bytes_of(ordinal));
    const std::partial_ordering order = test_.comparator->compare(bytes_of(ordinal));
    return std::is_lt(order) ? 0 : std::is_eq(order) ? 1 : 2;
  }

  void search(Int128 low, Int128 high) {
    if (outcome(low) != outcome(high)) {
      const Int128 middle = low + (high - low) / 2;
      search(low, middle);
      search(middle + 1, high);
    } else if (!test_.passes(bytes_of(low))) {
      return;
    } else if (!passing_.empty() && passing_.back().high + 1 == low) {
      passing_.back().high = high;
    } else {
      passing_.push_back({low, high});
    }
  }

  const ByteTest& test_;
  const Type& type_;
  Column value_{.length = 1, .values = Buffer(sizeof(Int128))};
  std::string bytes_;
  std::vector<OrdinalRange> passing_;
};

// A value in which the search is sure to find nothing fares as an empty one does.
OpaqueTest test_for_substring(const std::shared_ptr<const ByteTest>& test, const Type& type) {
  return {[test, type, search = CaselessSearch(test->comparator->operand())](const Column& values,
                                                                             uint8_t* bits) {
    const Column converted = is_text(type) ? Column() : to_cell_bytes(type, values);
    const Column& cells = is_text(type) ? values : converted;
    fill_bits(bits, 0, values.length, test->passes(""));
    for_each_bit(search.candidates(cells).data(), values.length, true,
                 [&](size_t row) { put_bit(bits, row, test->passes(cells.text(row))); });
  }};
}

// Once the test has thrown, every value passes, and the walk finds out whether the scan is to fail.
OpaqueTest test_each_value(const std::shared_ptr<const ByteTest>& test, const Type& type) {
  return {[test, type, threw = std::make_shared<std::atomic<bool>>()](const Column& values,
                                                                      uint8_t* bits) {
    const Column converted = is_text(type) ? Column() : to_cell_bytes(type, values);
    const Column& cells = is_text(type) ? values : converted;
    try {
      for (size_t row = 0; row < values.length && !*threw; ++row) {
        if (!values.is_null(row) && test->passes(cells.text(row))) put_bit(bits, row, true);
      }
    } catch (const std::exception&) {
      *threw = true;
    }
    if (*threw) fill_bits(bits, 0, values.length, true);
  }};
}

Condition test_both_bools(const ByteTest& test, size_t column) {
  std::vector<OrdinalRange> passing;
  for (const char byte : {'\0', '\xFF'}) {
    if (test.may_throw || test.passes({&byte, 1})) passing.push_back({byte & 1, byte & 1});
  }
  return in_ranges(column, std::move(passing));
}

}  // namespace

Condition ValueConditions::of(const std::shared_ptr<const ByteTest>& test, const Type& type,
                              size_t column) {
  if (type.id == TypeId::Bool) return test_both_bools(*test, column);
  if (can_bisect(*test, type)) {
    const auto [place, is_new] = known_.try_emplace({test, type.to_string()});
    if (is_new) place->second = Bisection(*test, type).passing();
    return in_ranges(column, place->second);
  }
  std::vector<Condition> terms;
  if (is_text(type) && !is_all(test->ranges)) terms.push_back(in_ranges(column, test->ranges));
  if (test->comparator != nullptr && test->comparator->kind() == ComparatorKind::Substring) {
    terms.push_back({ColumnTest{column, test_for_substring(test, type)}});
  } else if (test->rest || terms.empty()) {
    terms.push_back({ColumnTest{column, test_each_value(test, type)}});
  }
  return all_of(std::move(terms));
}

bool is_exact_on(const ByteTest& test, const Type& type) {
  return !test.may_throw || can_bisect(test, type);
}

}  // namespace zebra
