#include "format/cache/cached_keys.h"

#include "format/cache/cached_part.h"
#include "format/cache/prefetcher.h"
#include "format/column/stored_form.h"
#include "format/column/text_column.h"
#include "format/key/bloom_filter.h"

namespace zebra {
namespace {

// Room for the keys between two samples, as a rule.
constexpr size_t kBytesBetweenSamples = 768;

// A search takes about as long as adding so many rows to a finder.
constexpr size_t kRowsPerSearch = 64;

}  // namespace

Int128 rough_place(const KeyOrder& order, const KeyValue& first) {
  if (first.is_null) return static_cast<Int128>(UInt128{1} << 127);
  const KeyOrder::Term& term = order.terms()[0];
  Int128 place = first.ordinal;
  if (order.byte_order() == ByteOrder::Ascending && !first.text.empty()) {
    std::array<uint64_t, 2> words{};
    first.text.copy(reinterpret_cast<char*>(words.data()), sizeof words);
    place = Int128{__builtin_bswap64(words[0])} << 63 | __builtin_bswap64(words[1]) >> 1;
  }
  return term.descending ? ~place : place;
}

CachedKeys::CachedKeys(const CachedPart& part, size_t stripe, size_t rows)
    : layout_(*part.layout().keys()),
      part_(part),
      stripe_(stripe),
      rows_(rows),
      sampled_(layout_.order, rows),
      finder_(rows / kRowsPerSearch) {
  rough_end_ =
      rough_place(layout_.order, layout_.order.value_at(0, samples(0), sampled_.size() - 1));
}

bool CachedKeys::precedes(const KeyValues& values, bool after) const {
  for (size_t term = 0; term < values.size(); ++term) {
    const int order = layout_.order.compare(term, samples(term), sampled_.size() - 1, values[term]);
    if (order != 0) return order < 0;
  }
  return after;
}

RowRange CachedKeys::look_up(const KeyValues& values, std::span<const size_t> wanted_next) const {
  if (!layout_.filter || values.size() < layout_.filtered_terms) return search(values);
  const uint64_t hash = hash_key(layout_.order, std::span(values).first(layout_.filtered_terms));
  const Finder* finder = part_.cache().get_if_popular(finder_, this, [&] { return load_finder(); });
  if (finder == nullptr) return passes_filter(hash) ? search(values) : RowRange{};
  const std::optional<RowRange> candidates = finder->rows.find(hash);
  if (!candidates) return search(values);
  if (candidates->size() == 0) return {};
  prefetch(candidates->begin, values.size(), wanted_next);
  return narrow(*candidates, values);
}

// Null if it would push much else out of the cache.
std::unique_ptr<CachedKeys::Finder> CachedKeys::load_finder() const {
  std::vector<Column> keys(layout_.filtered_terms);
  size_t needed = RowFinder::memory_for(rows_) + rows_ * sizeof(uint64_t);
  for (size_t term = 0; term < keys.size(); ++term) {
    needed += part_.chunk(layout_.values[term], stripe_).content_size();
  }
  if (needed > part_.cache().budget() / 4) return nullptr;

  std::vector<uint64_t> hashes(rows_);
  for (size_t first = 0; first < rows_; first += kVectorSize) {
    for (size_t term = 0; term < keys.size(); ++term) {
      const KeyOrder::Term& sorted = layout_.order.terms()[term];
      clear_column(sorted.stored_type, keys[term]);
      part_.chunk(layout_.values[term], stripe_)
          .read(RowRange{first, std::min(first + kVectorSize, rows_)}, keys[term]);
      from_stored_form(sorted.field.type, keys[term]);
    }
    hash_rows(layout_.order, keys, hashes.data() + first);
  }
  return std::make_unique<Finder>(hashes);
}

bool CachedKeys::passes_filter(uint64_t hash) const {
  const CachedChunk& filter = part_.chunk(*layout_.filter, stripe_);
  if (filter.length() < 2) return true;
  const FilterBits bits(hash, filter.length());
  Column pair;
  filter.read(RowRange{bits.first_word, bits.first_word + 2}, pair);
  return bits.are_in(pair.values.as<uint32_t>());
}

RowRange CachedKeys::search(const KeyValues& values) const {
  RowRange equal = {0, sampled_.size()};
  for (size_t term = 0; term < values.size() && equal.size() != 0; ++term) {
    equal = layout_.order.narrow(term, samples(term), equal, values[term]);
  }
  const RowRange first = search_before_sample(equal.begin, values);
  if (equal.size() == 0) return first;
  return {first.begin, search_before_sample(equal.end, values).end};
}

const Column& CachedKeys::samples(size_t term) const {
  const CachedChunk& chunk = part_.chunk(layout_.samples[term], stripe_);
  if (chunk.length() != sampled_.size()) chunk.fail("it does not suit the rows of its stripe");
  return chunk.whole();
}

// Looks among the rows between that sample and the one before it.
RowRange CachedKeys::search_before_sample(size_t sample, const KeyValues& values) const {
  if (sample == 0) return {0, 0};
  if (sample == sampled_.size()) return {rows_, rows_};
  const RowRange rows = {sampled_.row(sample - 1) + 1, sampled_.row(sample)};
  prefetch(rows.begin, values.size(), {});
  return narrow(rows, values);
}

void CachedKeys::prefetch(size_t row, size_t terms, std::span<const size_t> others) const {
  Prefetcher prefetcher;
  for (const auto columns : {std::span(layout_.values).first(terms), others}) {
    for (const size_t column : columns) prefetcher.add(part_.find_chunk(column, stripe_), row);
  }
  prefetcher.run();
}

RowRange CachedKeys::narrow(RowRange rows, const KeyValues& values) const {
  Column column;
  for (size_t term = 0; term < values.size() && rows.size() != 0; ++term) {
    const CachedChunk& chunk = part_.chunk(layout_.values[term], stripe_);
    if (const Column* all = chunk.find_whole()) {
      rows = layout_.order.narrow(term, *all, rows, values[term]);
      continue;
    }
    column.values.reserve(kBytesBetweenSamples);
    clear_column(layout_.order.terms()[term].stored_type, column);
    chunk.read(rows, column);
    const RowRange equal = layout_.order.narrow(term, column, {0, rows.size()}, values[term]);
    rows = {rows.begin + equal.begin, rows.begin + equal.end};
  }
  return rows;
}

}  // namespace zebra
