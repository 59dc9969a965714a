#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace zebra {

// Compares a key, family, qualifier or value with an operand. Threads share it.
class CellComparator {
 public:
  virtual ~CellComparator() = default;

  // `bytes <=> operand`. No operator holds for `unordered`. A mere test gives `equivalent` for a
  // match and `less` otherwise.
  virtual std::partial_ordering compare(std::string_view bytes) const = 0;

  // For built-in comparators, what `parse_comparator` reads back.
  virtual std::string to_string() const { return "custom:"; }
};

using ComparatorPtr = std::shared_ptr<const CellComparator>;

enum class ComparatorKind : uint8_t {
  Binary,
  BinaryPrefix,
  BinaryComponent,
  Substring,
  Regex,
  RegexNoCase,
  RegexBytes,  // Each byte is a character, as with HBase's charset ISO-8859-1.
  BitAnd,
  BitOr,
  BitXor,
  Null,
  // For these the operand is a number as text. Empty bytes are unordered; others that are not of
  // the type throw InvalidArgument. -0 equals 0, and NaNs are equal and greatest.
  Byte,
  Short,
  Int,
  Long,
  Float,
  Double,
  Decimal,
};

class BuiltinComparator : public CellComparator {
 public:
  ComparatorKind kind() const { return kind_; }
  const std::string& operand() const { return operand_; }
  size_t offset() const { return offset_; }  // Of a BinaryComponent.

  std::string to_string() const final;

 protected:
  BuiltinComparator(ComparatorKind kind, std::string_view operand, size_t offset)
      : kind_(kind), operand_(operand), offset_(offset) {}

 private:
  ComparatorKind kind_;
  std::string operand_;
  size_t offset_;
};

// These throw InvalidArgument. The text is as in the filter language: `binary:abc`, `long:42`.
ComparatorPtr make_comparator(ComparatorKind kind, std::string_view operand, size_t offset = 0);
ComparatorPtr parse_comparator(std::string_view text);

enum class CompareOp : uint8_t { Less, LessOrEqual, Equal, NotEqual, GreaterOrEqual, Greater };

// Reads as `bytes op operand`.
struct CellTest {
  CompareOp op = CompareOp::Equal;
  ComparatorPtr comparator;

  bool passes(std::string_view bytes) const {
    const std::partial_ordering order = comparator->compare(bytes);
    if (std::is_eq(order)) {
      return op == CompareOp::Equal || op == CompareOp::LessOrEqual ||
             op == CompareOp::GreaterOrEqual;
    }
    if (std::is_lt(order)) return op <= CompareOp::LessOrEqual || op == CompareOp::NotEqual;
    return std::is_gt(order) && op >= CompareOp::NotEqual;
  }
};

}  // namespace zebra
