#include "reader/inspect/check_chunk.h"

#include "format/column/check_column.h"
#include "format/column/stored_form.h"
#include "format/column/text_column.h"
#include "format/scan/slice.h"

namespace zebra {
namespace {

constexpr size_t kValuesAtOnce = 8 * kMaxPageRows;

// Of rows [first, first + count), those that are not null.
bool all_start_with(std::string_view prefix, const Column& texts, size_t first, size_t count) {
  Column padded = empty_column({});
  append_text(padded, prefix);
  size_t shared = prefix.size();
  const auto compare = [&](size_t i) {
    shared = std::min(shared, shared_prefix(padded.text(0), texts.text(first + i)));
  };
  if (texts.null_count != 0) for_each_bit(texts.validity.data() + first / 8, count, true, compare);
  for (size_t i = 0; texts.null_count == 0 && i < count; ++i) compare(i);
  return shared == prefix.size();
}

// `values` holds the page's rows from `first` on.
void check_statistics(const OpenChunk& chunk, size_t page, const Column& values, size_t first) {
  const Statistics stored = chunk.head().statistics(page);
  const size_t present = values.null_count == 0
                             ? stored.rows
                             : count_bits(values.validity.data() + first / 8, stored.rows);
  require(stored.rows - present == stored.null_count, "its count of nulls is wrong");
  if (present == 0) return;
  require(stored.prefix.empty() || (chunk.stored_type().has_text_offsets() &&
                                    all_start_with(stored.prefix, values, first, stored.rows)),
          "a value lacks the prefix of its statistics");
  const Bounds found =
      find_bounds(chunk.stored_type(), values, first, stored.rows, stored.prefix.size());
  require(stored.bounds.contains(found) &&
              chunk.entry().bounds.contains(with_prefix(found, stored.prefix)),
          "a value lies outside its statistics");
}

void check_values(const OpenStripe& stripe, size_t column, size_t first, size_t count,
                  ChunkShape* shape) {
  const OpenChunk& chunk = stripe.chunk(column);
  Column values = Slice(stripe).read(column, first, Selection::all(count));
  const size_t page_rows = chunk.head().page_rows;
  for (size_t row = 0; row < count; row += page_rows) {
    chunk.reading(first + row, std::min(page_rows, count - row),
                  [&] { check_statistics(chunk, (first + row) / page_rows, values, row); });
  }
  chunk.reading(first, count, [&] {
    from_stored_form(chunk.field().type, values);
    try {
      check_column(chunk.field().type, values, count);
    } catch (const InvalidArgument& fault) {
      malformed(fault.what());
    }
  });
  if (shape == nullptr) return;
  if (values.null_count != 0)
    and_bits(shape->valid.data() + first / 8, values.validity.data(), count);
  if (stripe.layout().column(column).role == ColumnRole::Ends) {
    shape->ends.append(values.values.data(), count * sizeof(uint32_t));
  }
}

}  // namespace

Problem StripeAt::place(size_t column) const {
  const OpenChunk& chunk = stripe.chunk(column);
  return {.part = part,
          .file = chunk.file().path(),
          .column = chunk.field().name,
          .rows = span_of(rows)};
}

bool check_chunk(const StripeAt& at, size_t column, Verification& found, ChunkShape* shape) {
  const OpenChunk& chunk = at.stripe.chunk(column);
  const size_t length = chunk.entry().length;
  if (shape != nullptr) *shape = {length, make_bits(length, !chunk.all_null())};
  if (chunk.all_null()) return true;
  if (!passes(found, [&] { return at.place(column); }, [&] { chunk.head(); })) return false;

  const auto check = [&](size_t first, size_t most, Verification& into) {
    const size_t count = std::min(most, length - first);
    const auto place = [&] {
      Problem problem = at.place(column);
      const uint64_t begin = at.rows.begin + first;
      if (at.stripe.layout().column(column).per_row) problem.rows = span_of({begin, begin + count});
      return problem;
    };
    return passes(into, place, [&] { check_values(at.stripe, column, first, count, shape); });
  };
  bool sound = true;
  for (size_t first = 0; first < length; first += kValuesAtOnce) {
    if (Verification coarse; check(first, kValuesAtOnce, coarse)) continue;
    for (size_t page = first; page < std::min(length, first + kValuesAtOnce);
         page += kMaxPageRows) {
      sound &= check(page, kMaxPageRows, found);
    }
  }
  return sound;
}

}  // namespace zebra
