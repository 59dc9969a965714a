#include "format/scan/slice.h"

#include <cstring>

#include "format/column/stored_form.h"
#include "format/column/text_column.h"
#include "format/predicate/value_test.h"

namespace zebra {
namespace {

Column null_column(const Type& type, size_t rows) {
  Column column = {.length = rows, .null_count = rows};
  if (type.id == TypeId::Null) return column;
  column.validity = make_bits(rows, false);
  column.values = zeroed_buffer(type.id == TypeId::Bool ? bitmap_bytes(rows) : rows * type.width());
  if (type.has_text_offsets()) column.offsets = zeroed_buffer((rows + 1) * sizeof(uint32_t));
  return column;
}

Buffer copy_of(const uint8_t* mask, size_t rows) {
  Buffer copy;
  copy.append(mask, bitmap_bytes(rows));
  return copy;
}

}  // namespace

ColumnSlice& Slice::column(size_t position) {
  if (const auto known = columns_.find(position); known != columns_.end()) return known->second;
  const auto neighbour = [this, position](size_t in_file) -> ColumnSlice& {
    const PartLayout& layout = stripe_.layout();
    const std::vector<size_t>& group = layout.groups()[layout.place(position).group];
    require(in_file < group.size() && !stripe_.chunk(group[in_file]).all_null(),
            "it is predicted from a column that is not there");
    return column(group[in_file]);
  };
  return columns_.try_emplace(position, stripe_.chunk(position), first_, rows_, neighbour)
      .first->second;
}

Column Slice::read(size_t position, const Selection& wanted) {
  const OpenChunk& chunk = stripe_.chunk(position);
  if (chunk.all_null()) return null_column(chunk.field().type, wanted.count);
  Column values = column(position).decode(wanted);
  chunk.reading(first_, rows_, [&] { from_stored_form(chunk.field().type, values); });
  return values;
}

void Slice::filter(const Condition& condition, uint8_t* mask) {
  narrow(condition, Pass::Statistics, mask);
  narrow(condition, Pass::Values, mask);
}

void Slice::narrow(const Condition& condition, Pass pass, uint8_t* mask) {
  if (!any_bit(mask, rows_)) return;
  std::visit([&](const auto& node) { narrow(node, pass, mask); }, condition.node);
}

void Slice::narrow(const AllOf& all, Pass pass, uint8_t* mask) {
  for (const Condition& term : all.terms) narrow(term, pass, mask);
}

void Slice::narrow(const AnyOf& any, Pass pass, uint8_t* mask) {
  Buffer failed_so_far = copy_of(mask, rows_);
  for (const Condition& term : any.terms) {
    Buffer passed = copy_of(failed_so_far.data(), rows_);
    narrow(term, pass, passed.data());
    and_not_bits(failed_so_far.data(), passed.data(), rows_);
  }
  and_not_bits(mask, failed_so_far.data(), rows_);
}

void Slice::narrow(const ColumnTest& test, Pass pass, uint8_t* mask) {
  const Verdict verdict = stripe_.chunk(test.column).judge(test.test);
  if (verdict == Verdict::None) fill_bits(mask, 0, rows_, false);
  if (verdict != Verdict::Unknown) return;
  ColumnSlice& values = column(test.column);
  pass == Pass::Statistics ? values.prune(test.test, mask) : values.filter(test.test, mask);
}

void Slice::narrow(const ColumnComparison& comparison, Pass pass, uint8_t* mask) {
  const OpenChunk& left_chunk = stripe_.chunk(comparison.left);
  const OpenChunk& right_chunk = stripe_.chunk(comparison.right);
  if (left_chunk.all_null() || right_chunk.all_null()) return fill_bits(mask, 0, rows_, false);
  if (pass == Pass::Statistics) return;
  const Selection wanted = Selection::of(mask, rows_);
  const Column left = column(comparison.left).decode(wanted);
  const Column right = column(comparison.right).decode(wanted);
  Buffer passed =
      compare_values(comparison, left_chunk.stored_type(), left, right_chunk.stored_type(), right);
  for (const Column* side : {&left, &right}) {
    if (side->null_count != 0) and_bits(passed.data(), side->validity.data(), wanted.count);
  }
  thin_out_bits(mask, rows_, passed.data());
}

}  // namespace zebra
