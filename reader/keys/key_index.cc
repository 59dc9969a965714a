#include "reader/keys/key_index.h"

#include "format/base/search.h"
#include "format/column/text_column.h"

namespace zebra {

KeyIndex::Stripe KeyIndex::find_stripe(const KeyValues& values, bool after) const {
  const size_t column = layout_.values[0];
  const Int128 rough = values.empty() ? 0 : rough_place(order(), values[0]);
  const auto precedes = [&](const CachedKeys& keys) {
    return values.empty() || keys.rough_end() == rough ? keys.precedes(values, after)
                                                       : keys.rough_end() < rough;
  };
  const size_t index = first_not(0, parts_.num_parts() - 1, [&](size_t i) {
    const CachedPart& part = parts_.part(i);
    return precedes(part.keys(part.stripe_starts(column).size() - 2));
  });
  const CachedPart& part = parts_.part(index);
  const std::vector<uint64_t>& starts = part.stripe_starts(column);
  const size_t stripe =
      first_not(0, starts.size() - 2, [&](size_t i) { return precedes(part.keys(i)); });
  return {part.keys(stripe), parts_.first_row(index) + starts[stripe]};
}

uint64_t KeyIndex::find(const KeyBound& bound) const {
  if (parts_.num_parts() == 0) return 0;
  const Cache::Pin pin(parts_.cache());
  const auto [keys, first_row] = find_stripe(bound.values, bound.after);
  const RowRange rows = keys.search(bound.values);
  return first_row + (bound.after ? rows.end : rows.begin);
}

RowRange KeyIndex::find_rows(const KeyValues& values, std::span<const size_t> wanted_next) const {
  if (parts_.num_parts() == 0) return {};
  const Cache::Pin pin(parts_.cache());
  const auto [keys, first_row] = find_stripe(values, false);
  const RowRange rows = keys.look_up(values, wanted_next);
  const bool may_go_on = rows.end == keys.rows() && rows.size() != 0;
  return {first_row + rows.begin,
          std::max(first_row + rows.end, may_go_on ? find({values, true}) : 0)};
}

KeyValues KeyIndex::key_at(uint64_t row, size_t terms) const {
  const Cache::Pin pin(parts_.cache());
  const size_t index = parts_.part_holding(row);
  const CachedPart& part = parts_.part(index);
  const std::vector<uint64_t>& starts = part.stripe_starts(layout_.values[0]);
  row -= parts_.first_row(index);
  const size_t stripe = start_holding(starts, row);
  row -= starts[stripe];
  KeyValues values;
  for (size_t term = 0; term < terms; ++term) {
    Column column = empty_column(order().terms()[term].stored_type);
    part.chunk(layout_.values[term], stripe).read(RowRange{row, row + 1}, column);
    values.push_back(order().value_at(term, column, 0));
  }
  return values;
}

}  // namespace zebra
