#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <functional>

#include "format/key/cell_bytes.h"
#include "format/language/spelling.h"
#include "format/text/escaped_bytes.h"
#include "format/text/numeral.h"
#include "reader/filter/compare/regex.h"
#include "reader/filter/compare/unicode.h"
#include "zebra/cell_comparator.h"
#include "zebra/error.h"

namespace zebra {
namespace {

using Kind = ComparatorKind;
using Order = std::partial_ordering;

Order match_if(bool matches) { return matches ? Order::equivalent : Order::less; }

struct Spec {
  Kind kind;
  std::string_view operand;
  size_t offset;
};

class Comparator : public BuiltinComparator {
 public:
  explicit Comparator(const Spec& spec) : BuiltinComparator(spec.kind, spec.operand, spec.offset) {}
};

struct Binary final : Comparator {
  using Comparator::Comparator;
  Order compare(std::string_view bytes) const override { return bytes <=> operand(); }
};

struct BinaryPart final : Comparator {
  using Comparator::Comparator;
  Order compare(std::string_view bytes) const override {
    return bytes.substr(std::min(offset(), bytes.size()), operand().size()) <=> operand();
  }
};

class Substring final : public Comparator {
 public:
  explicit Substring(const Spec& spec) : Comparator(spec), search_(operand()) {}

  Order compare(std::string_view bytes) const override {
    return match_if(search_.is_found_in(bytes));
  }

 private:
  CaselessSearch search_;
};

class RegexSearch final : public Comparator {
 public:
  explicit RegexSearch(const Spec& spec)
      : Comparator(spec),
        regex_(operand(),
               {.ignore_case = kind() == Kind::RegexNoCase, .utf8 = kind() != Kind::RegexBytes}) {}

  Order compare(std::string_view bytes) const override {
    return match_if(regex_.is_found_in(bytes));
  }

 private:
  Regex regex_;
};

template <typename Operation>
struct Bits final : Comparator {
  using Comparator::Comparator;
  Order compare(std::string_view bytes) const override {
    const auto gives_zero = [](char a, char b) { return Operation()(a, b) == 0; };
    return match_if(bytes.size() == operand().size() &&
                    !std::ranges::equal(bytes, operand(), gives_zero));
  }
};

struct Null final : Comparator {
  using Comparator::Comparator;
  Order compare(std::string_view) const override { return match_if(false); }
};

// An empty value is no number, and no mistake either.
Order not_a_number(const Comparator& comparator, std::string_view bytes) {
  if (bytes.empty()) return Order::unordered;
  throw InvalidArgument(fmt::format(
      "the comparator {} met a value of {} bytes, {}, which is not of its type (byte takes 1, "
      "short 2, int and float 4, long and double 8)",
      quoted_for_message(comparator.to_string()), bytes.size(),
      quoted_for_message(escaped(bytes))));
}

template <typename T, TypeId kType>
class Number final : public Comparator {
 public:
  explicit Number(const Spec& spec)
      : Comparator(spec), number_(parse_value(Type{kType}, operand()).template value<T>(0)) {}

  Order compare(std::string_view bytes) const override {
    if (bytes.size() != sizeof(T)) return not_a_number(*this, bytes);
    const UInt128 bits = read_big_endian(bytes);
    const T number = load<T>(&bits);
    const Order order = number <=> number_;
    return order != Order::unordered ? order : std::isnan(number) <=> std::isnan(number_);
  }

 private:
  T number_;
};

class Decimal final : public Comparator {
 public:
  explicit Decimal(const Spec& spec) : Comparator(spec), numeral_(Numeral::scan(operand())) {
    if (!numeral_) throw InvalidArgument(quoted_for_message(operand()) + " is not a number");
  }

  Order compare(std::string_view bytes) const override {
    if (bytes.size() < 5 || bytes.size() > 4 + sizeof(Int128)) return not_a_number(*this, bytes);
    const auto scale = static_cast<int32_t>(read_big_endian(bytes.substr(0, 4)));
    const size_t spare_bits = 8 * (4 + sizeof(Int128) - bytes.size());
    const Int128 unscaled =
        static_cast<Int128>(read_big_endian(bytes.substr(4)) << spare_bits) >> spare_bits;
    const Floor floor = numeral_->floor(scale);
    return unscaled == floor.value && !floor.exact ? Order::less : unscaled <=> floor.value;
  }

 private:
  std::optional<Numeral> numeral_;
};

template <typename T>
Comparator* make(const Spec& spec) {
  return new T(spec);
}

struct Entry {
  Kind kind;
  std::string_view name;
  Comparator* (*make)(const Spec&);
};

constexpr auto kComparators = std::to_array<Entry>({
    {Kind::Binary, "binary", make<Binary>},
    {Kind::BinaryPrefix, "binaryprefix", make<BinaryPart>},
    {Kind::BinaryComponent, "binarycomponent", make<BinaryPart>},
    {Kind::Substring, "substring", make<Substring>},
    {Kind::Regex, "regexstring", make<RegexSearch>},
    {Kind::RegexNoCase, "regexstringnocase", make<RegexSearch>},
    {Kind::RegexBytes, "regexbytes", make<RegexSearch>},
    {Kind::BitAnd, "bitand", make<Bits<std::bit_and<>>>},
    {Kind::BitOr, "bitor", make<Bits<std::bit_or<>>>},
    {Kind::BitXor, "bitxor", make<Bits<std::bit_xor<>>>},
    {Kind::Null, "null", make<Null>},
    {Kind::Byte, "byte", make<Number<int8_t, TypeId::Int8>>},
    {Kind::Short, "short", make<Number<int16_t, TypeId::Int16>>},
    {Kind::Int, "int", make<Number<int32_t, TypeId::Int32>>},
    {Kind::Long, "long", make<Number<int64_t, TypeId::Int64>>},
    {Kind::Float, "float", make<Number<float, TypeId::Float>>},
    {Kind::Double, "double", make<Number<double, TypeId::Double>>},
    {Kind::Decimal, "decimal", make<Decimal>},
});

const Entry& entry_of(Kind kind) { return *std::ranges::find(kComparators, kind, &Entry::kind); }

Kind kind_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Entry& entry : kComparators) {
    if (entry.name == name) return entry.kind;
    names.push_back(entry.name);
  }
  throw InvalidArgument(fmt::format("there is no comparator {}{}", quoted_for_message(name),
                                    suggestion(name, names)));
}

size_t take_offset(std::string_view& operand) {
  size_t offset = 0;
  const auto [end, error] = std::from_chars(operand.begin(), operand.end(), offset);
  operand = {end, operand.end()};
  if (error != std::errc() || !operand.starts_with(':')) {
    throw InvalidArgument("write binarycomponent:OFFSET:BYTES");
  }
  operand.remove_prefix(1);
  return offset;
}

}  // namespace

std::string BuiltinComparator::to_string() const {
  const std::string offset = kind_ == Kind::BinaryComponent ? fmt::format("{}:", offset_) : "";
  return fmt::format("{}:{}{}", entry_of(kind_).name, offset, operand_);
}

ComparatorPtr make_comparator(ComparatorKind kind, std::string_view operand, size_t offset) {
  if (offset != 0 && kind != Kind::BinaryComponent) {
    throw InvalidArgument("only the comparator binarycomponent takes an offset");
  }
  return ComparatorPtr(entry_of(kind).make({kind, operand, offset}));
}

ComparatorPtr parse_comparator(std::string_view text) {
  const size_t colon = text.find(':');
  if (colon == std::string_view::npos) {
    throw InvalidArgument(fmt::format("a comparator starts with its type, as in {}",
                                      quoted_for_message(fmt::format("binary:{}", text))));
  }
  const Kind kind = kind_named(text.substr(0, colon));
  std::string_view operand = text.substr(colon + 1);
  const size_t offset = kind == Kind::BinaryComponent ? take_offset(operand) : 0;
  return make_comparator(kind, operand, offset);
}

}  // namespace zebra
