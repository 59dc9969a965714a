#include "format/key/row_order.h"

#include <fmt/format.h>

#include "format/base/ordinal.h"
#include "format/column/pick_rows.h"
#include "zebra/text.h"

namespace zebra {
namespace {

template <typename Integer>
UInt128 rank_integer(const Column& column, size_t row) {
  constexpr bool kSigned = Integer(-1) < Integer(0);
  constexpr UInt128 kBias = kSigned ? UInt128{1} << (8 * sizeof(Integer) - 1) : 0;
  return static_cast<UInt128>(column.value<Integer>(row)) + kBias;
}

template <typename Bits, Bits kInfinity>
UInt128 rank_float(const Column& column, size_t row) {
  constexpr Bits kSign = Bits{1} << (8 * sizeof(Bits) - 1);
  const Bits bits = column.value<Bits>(row);
  const Bits magnitude = bits & (kSign - 1);
  if (magnitude > kInfinity) return static_cast<Bits>(~Bits{0});
  return static_cast<Bits>(bits == magnitude ? kSign + magnitude : kSign - magnitude);
}

void choose_rank(RowOrder::Term& term) {
  const Type& type = term.field.type;
  if (is_text(type)) return;
  term.rank_bits = 8 * type.width();
  if (type.id == TypeId::Null || type.id == TypeId::Bool) {
    term.rank = [](const Column& column, size_t row) -> UInt128 { return column.bool_value(row); };
    term.rank_bits = 1;
  } else if (type.id == TypeId::Float16) {
    term.rank = rank_float<uint16_t, 0x7C00>;
  } else if (type.id == TypeId::Float) {
    term.rank = rank_float<uint32_t, 0x7F800000>;
  } else if (type.id == TypeId::Double) {
    term.rank = rank_float<uint64_t, 0x7FF0000000000000>;
  } else {
    with_value_type(type, [&]<typename Integer>(Integer) { term.rank = rank_integer<Integer>; });
  }
}

template <typename T>
int three_way(const T& a, const T& b) {
  return static_cast<int>(a > b) - static_cast<int>(a < b);
}

}  // namespace

std::string_view RowOrder::Term::text(const Column& values, size_t row) const {
  if (field.type.has_text_offsets()) return values.text(row);
  const auto size = static_cast<size_t>(field.type.size);
  return {values.values.as<char>() + row * size, size};
}

RowOrder::RowOrder(const Schema& schema, const SortInfo& sort)
    : comparator_(&require_comparator(sort.comparator)) {
  const auto add = [&](const std::string& name, bool descending) {
    const size_t column = schema.index_of(name);
    choose_rank(terms_.emplace_back(Term{column, schema.fields[column], descending}));
  };
  for (const SortColumn& column : sort.columns) add(column.name, column.descending);
  if (!sort.version_column.empty()) add(sort.version_column, true);
}

int RowOrder::compare(const Batch& a, size_t a_row, const Batch& b, size_t b_row) const {
  for (const Term& term : terms_) {
    const int order =
        compare_values(term, a.columns[term.column], a_row, b.columns[term.column], b_row);
    if (order != 0) return order;
  }
  return 0;
}

int RowOrder::compare_values(const Term& term, const Column& a, size_t a_row, const Column& b,
                             size_t b_row) const {
  const bool a_null = a.is_null(a_row);
  const bool b_null = b.is_null(b_row);
  if (a_null || b_null) return three_way(b_null, a_null);
  const int order =
      term.rank != nullptr
          ? three_way(term.rank(a, a_row), term.rank(b, b_row))
          : three_way(comparator_->compare(term.text(a, a_row), term.text(b, b_row)), 0);
  return term.descending ? -order : order;
}

std::string RowOrder::describe(const Batch& batch, size_t row) const {
  std::vector<std::string> parts;
  for (const Term& term : terms_) {
    const Column& column = batch.columns[term.column];
    std::string value = format_value(term.field.type, column, row);
    if (term.rank == nullptr && !column.is_null(row)) value = quoted_for_message(value);
    parts.push_back(printable(term.field.name) + "=" + value);
  }
  return fmt::format("({})", fmt::join(parts, ", "));
}

Batch RowOrder::key_of(const Batch& batch, size_t row) const {
  const RowRef pick{0, static_cast<uint32_t>(row)};
  const Batch* source = &batch;
  Batch key{.num_rows = 1};
  for (const Term& term : terms_) {
    key.columns.push_back(pick_column(term.field.type, {&source, 1}, term.column, {&pick, 1}));
  }
  return key;
}

RowOrder RowOrder::of_keys() const {
  RowOrder order = *this;
  for (size_t i = 0; i < terms_.size(); ++i) order.terms_[i].column = i;
  return order;
}

}  // namespace zebra
