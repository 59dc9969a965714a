#include "reader/keys/key_index.h"

#include "format/base/search.h"
#include "format/cache/prefetcher.h"
#include "format/column/text_column.h"
#include "format/key/bloom_filter.h"
#include "format/key/key_samples.h"

namespace zebra {
namespace {

// Room for the keys between two samples, as a rule.
constexpr size_t kBytesBetweenSamples = 768;

}  // namespace

// Rows count from its start.
class KeyIndex::Stripe {
 public:
  Stripe(const KeyLayout& layout, const CachedPart& part, uint64_t part_start,
         const std::vector<uint64_t>& starts, size_t index)
      : layout_(layout),
        part_(part),
        index_(index),
        first_row_(part_start + starts[index]),
        rows_(starts[index + 1] - starts[index]),
        sampled_(layout.order, rows_) {}

  uint64_t first_row() const { return first_row_; }
  size_t rows() const { return rows_; }

  // Whether all of its rows come before the place.
  bool precedes(const KeyValues& values, bool after) const {
    for (size_t term = 0; term < values.size(); ++term) {
      const Column& column = samples(term);
      const int order = layout_.order.compare(term, column, column.length - 1, values[term]);
      if (order != 0) return order < 0;
    }
    return after;
  }

  bool may_hold(const KeyValues& values) const {
    if (!layout_.filter || values.size() < layout_.filtered_terms) return true;
    const CachedChunk& filter = part_.chunk(*layout_.filter, index_);
    if (filter.length() < 2) return true;
    const FilterBits bits(hash_key(layout_.order, std::span(values).first(layout_.filtered_terms)),
                          filter.length());
    if (const Column* words = filter.whole_if_popular()) {
      return bits.are_in(words->values.as<uint32_t>() + bits.first_word);
    }
    Column pair;
    filter.read(bits.first_word, 2, pair);
    return bits.are_in(pair.values.as<uint32_t>());
  }

  // If no row has the key, the range is empty and at its place.
  RowRange find(const KeyValues& values) const {
    RowRange equal = {0, sampled_.size()};
    for (size_t term = 0; term < values.size() && equal.size() != 0; ++term) {
      equal = layout_.order.narrow(term, samples(term), equal, values[term]);
    }
    const RowRange first = find_before_sample(equal.begin, values);
    if (equal.size() == 0) return first;
    return {first.begin, find_before_sample(equal.end, values).end};
  }

 private:
  const Column& samples(size_t term) const {
    const CachedChunk& chunk = part_.chunk(layout_.samples[term], index_);
    if (chunk.length() != sampled_.size()) chunk.fail("it does not suit the rows of its stripe");
    return chunk.whole();
  }

  void prefetch(size_t row, size_t terms) const {
    Prefetcher prefetcher;
    for (size_t term = 0; term < std::min(terms, Prefetcher::kMostReads); ++term) {
      if (const CachedChunk* chunk = part_.find_chunk(layout_.values[term], index_))
        prefetcher.add(*chunk, row);
    }
    prefetcher.run();
  }

  // Looks among the rows between that sample and the one before it.
  RowRange find_before_sample(size_t sample, const KeyValues& values) const {
    if (sample == 0) return {0, 0};
    if (sample == sampled_.size()) return {rows_, rows_};
    RowRange rows = {sampled_.row(sample - 1) + 1, sampled_.row(sample)};
    prefetch(rows.begin, values.size());
    Column column;
    column.values.reserve(kBytesBetweenSamples);
    for (size_t term = 0; term < values.size() && rows.size() != 0; ++term) {
      clear_column(layout_.order.terms()[term].stored_type, column);
      part_.chunk(layout_.values[term], index_).read(rows.begin, rows.size(), column);
      const RowRange equal = layout_.order.narrow(term, column, {0, rows.size()}, values[term]);
      rows = {rows.begin + equal.begin, rows.begin + equal.end};
    }
    return rows;
  }

  const KeyLayout& layout_;
  const CachedPart& part_;
  size_t index_;
  uint64_t first_row_;
  size_t rows_;
  KeySamples sampled_;
};

KeyIndex::Stripe KeyIndex::find_stripe(const KeyValues& values, bool after) const {
  const size_t column = layout_.values[0];
  const size_t index = first_not(0, parts_.num_parts() - 1, [&](size_t i) {
    const CachedPart& part = parts_.part(i);
    const std::vector<uint64_t>& starts = part.stripe_starts(column);
    return Stripe(layout_, part, 0, starts, starts.size() - 2).precedes(values, after);
  });
  const CachedPart& part = parts_.part(index);
  const std::vector<uint64_t>& starts = part.stripe_starts(column);
  const size_t stripe = first_not(0, starts.size() - 2, [&](size_t i) {
    return Stripe(layout_, part, 0, starts, i).precedes(values, after);
  });
  return {layout_, part, parts_.first_row(index), starts, stripe};
}

uint64_t KeyIndex::find(const KeyBound& bound) const {
  if (parts_.num_parts() == 0) return 0;
  const Cache::Pin pin(parts_.cache());
  const Stripe stripe = find_stripe(bound.values, bound.after);
  const RowRange rows = stripe.find(bound.values);
  return stripe.first_row() + (bound.after ? rows.end : rows.begin);
}

RowRange KeyIndex::find_rows(const KeyValues& values) const {
  if (parts_.num_parts() == 0) return {};
  const Cache::Pin pin(parts_.cache());
  const Stripe stripe = find_stripe(values, false);
  if (!stripe.may_hold(values)) return {};
  const RowRange rows = stripe.find(values);
  const bool may_go_on = rows.end == stripe.rows() && rows.size() != 0;
  return {stripe.first_row() + rows.begin,
          may_go_on ? std::max(find({values, true}), stripe.first_row() + rows.end)
                    : stripe.first_row() + rows.end};
}

KeyValues KeyIndex::key_at(uint64_t row, size_t terms) const {
  const Cache::Pin pin(parts_.cache());
  const size_t index = parts_.part_holding(row);
  const CachedPart& part = parts_.part(index);
  const std::vector<uint64_t>& starts = part.stripe_starts(layout_.values[0]);
  row -= parts_.first_row(index);
  const size_t stripe = start_holding(starts, row);
  KeyValues values;
  for (size_t term = 0; term < terms; ++term) {
    Column column = empty_column(order().terms()[term].stored_type);
    part.chunk(layout_.values[term], stripe).read(row - starts[stripe], 1, column);
    values.push_back(order().value_at(term, column, 0));
  }
  return values;
}

}  // namespace zebra
