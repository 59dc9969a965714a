#include "reader/inspect/verify_keys.h"

#include <fmt/core.h>

#include "format/base/ordinal.h"
#include "format/key/bloom_filter.h"
#include "format/key/cell_bytes.h"
#include "format/key/key_prefixes.h"
#include "format/key/key_samples.h"
#include "format/nest/assemble.h"
#include "format/scan/slice.h"
#include "zebra/text.h"

namespace zebra {
namespace {

bool is_same_value(const Type& type, const Column& a, size_t a_row, const Column& b, size_t b_row) {
  if (a.is_null(a_row) || b.is_null(b_row)) return a.is_null(a_row) == b.is_null(b_row);
  std::array<std::string, 2> bytes;
  append_cell_bytes(type, a, a_row, bytes[0]);
  append_cell_bytes(type, b, b_row, bytes[1]);
  return bytes[0] == bytes[1];
}

// Whether the rows are in order, if the key has only integers that are not null and so tells
// quickly.
bool is_plainly_in_order(const RowOrder& order, const Batch& keys) {
  std::vector<uint8_t> tied(keys.num_rows, 1);
  uint8_t misplaced = 0;
  for (const RowOrder::Term& term : order.terms()) {
    const Type& type = term.field.type;
    const Column& column = keys.columns[term.column];
    if (is_text(type) || is_float(type) || type.width() == 0 || column.null_count != 0)
      return false;
    misplaced |= with_value_type(type, [&]<typename T>(T) {
      const T* low = column.values.as<T>() + (term.descending ? 1 : 0);
      const T* high = column.values.as<T>() + (term.descending ? 0 : 1);
      uint8_t* open = tied.data();
      uint8_t wrong = 0;
      for (size_t row = 0, pairs = keys.num_rows - 1; row < pairs; ++row) {
        wrong |= open[row] & (low[row] > high[row] ? 1 : 0);
        open[row] &= low[row] == high[row] ? 1 : 0;
      }
      return wrong;
    });
  }
  return misplaced == 0;
}

class StripeCheck {
 public:
  // `order` is null if it cannot be checked.
  StripeCheck(const OpenStripe& stripe, uint64_t first_row, const RowOrder* order)
      : stripe_(stripe),
        layout_(stripe.layout()),
        keys_(*layout_.keys()),
        first_row_(first_row),
        order_(order) {}

  CheckedKeys run() && {
    for (const size_t column : keys_.values) rows_.columns.push_back(read(column));
    rows_.num_rows = rows_.columns[0].length;
    result_.place = place(keys_.values[0]);
    for (size_t term = 0; term < keys_.values.size(); ++term) check_samples(term);
    if (keys_.filter) check_filter();
    if (order_ != nullptr) check_order();
    return std::move(result_);
  }

 private:
  Column read(size_t column) const {
    Slice slice(stripe_);
    const StoredNode node = {.field = layout_.column(column).field, .column = column};
    return assemble(node, slice, 0, Selection::all(stripe_.chunk(column).entry().length));
  }

  std::string place(size_t column) const {
    return fmt::format("{} is damaged in rows {} to {} of the part",
                       stripe_.chunk(column).file().path(), first_row_,
                       first_row_ + rows_.num_rows - 1);
  }

  void check_samples(size_t term) {
    const Field& field = keys_.order.terms()[term].field;
    const Column samples = read(keys_.samples[term]);
    const KeySamples sampled(keys_.order, rows_.num_rows);
    bool agree = samples.length == sampled.size();
    for (size_t i = 0; agree && i < samples.length; ++i) {
      agree = is_same_value(field.type, samples, i, rows_.columns[term], sampled.row(i));
    }
    if (agree) return;
    result_.problems.emplace_back(
        keys_.samples[term],
        fmt::format("{}: the key index does not agree with column {}", place(keys_.samples[term]),
                    quoted_for_message(field.name)));
  }

  void check_filter() {
    const Column filter = read(*keys_.filter);
    if (filter.length < 2) return;
    bool holds_all = true;
    for (const uint64_t hash :
         hash_keys(keys_.order, std::span(rows_.columns).first(keys_.filtered_terms))) {
      const FilterBits bits(hash, filter.length);
      holds_all &= bits.are_in(filter.values.as<uint32_t>() + bits.first_word);
    }
    if (!holds_all)
      result_.problems.emplace_back(*keys_.filter,
                                    place(*keys_.filter) + ": the Bloom filter lacks a key");
  }

  void check_order() {
    const std::vector<RowOrder::Term>& terms = order_->terms();
    if (terms.size() > rows_.columns.size()) {
      rows_.columns.push_back(
          read(layout_.values_of(layout_.schema().index_of(terms.back().field.name))));
    }
    result_.first_key = order_->key_of(rows_, 0);
    result_.last_key = order_->key_of(rows_, rows_.num_rows - 1);
    if (is_plainly_in_order(*order_, rows_)) return;
    const KeyPrefixes prefixes(*order_, rows_, KeyPrefixes::Scope::OneBatch);
    const UInt128* prefix = prefixes.data();
    for (size_t row = 1; row < rows_.num_rows; ++row) {
      if (prefix[row - 1] < prefix[row] || (prefixes.exact() && prefix[row - 1] == prefix[row]) ||
          order_->compare(rows_, row - 1, rows_, row) <= 0) {
        continue;
      }
      result_.problems.emplace_back(
          keys_.values[0],
          fmt::format("{}: the key {} follows {}", result_.place, order_->describe(rows_, row),
                      order_->describe(rows_, row - 1)));
      return;
    }
  }

  const OpenStripe& stripe_;
  const PartLayout& layout_;
  const KeyLayout& keys_;
  uint64_t first_row_;
  const RowOrder* order_;
  Batch rows_;  // The sort columns, and then the version column.
  CheckedKeys result_;
};

}  // namespace

CheckedKeys verify_keys(const OpenStripe& stripe, uint64_t first_row, const RowOrder* order) {
  return StripeCheck(stripe, first_row, order).run();
}

void require_in_order(const CheckedKeys& before, const CheckedKeys& after, const RowOrder& order) {
  if (order.compare(before.last_key, 0, after.first_key, 0) <= 0) return;
  throw Corruption(fmt::format("{}: the key {} follows {}", after.place,
                               order.describe(after.first_key, 0),
                               order.describe(before.last_key, 0)));
}

}  // namespace zebra
