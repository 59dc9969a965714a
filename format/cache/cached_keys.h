#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "format/cache/cache.h"
#include "format/key/key_layout.h"
#include "format/key/key_samples.h"
#include "format/key/row_finder.h"

namespace zebra {

class CachedPart;

// A number that never goes against the order of keys, from their first value.
Int128 rough_place(const KeyOrder& order, const KeyValue& first);

// Finds keys in one stripe of a sorted table. Rows count from its start. Each call reads what is
// missing, and requires a pin. Throws Corruption.
class CachedKeys : public Cache::Entry {
 public:
  CachedKeys(const CachedPart& part, size_t stripe, size_t rows);

  size_t rows() const { return rows_; }

  // That of its last key.
  Int128 rough_end() const { return rough_end_; }

  // Whether all of its rows come before the place.
  bool precedes(const KeyValues& values, bool after) const;

  // The rows whose keys start with `values`. If there are none, the range is at their place.
  RowRange search(const KeyValues& values) const;

  // The same, but faster, and an empty range is anywhere. The stored columns `wanted_next` are
  // prefetched at a row that is likely to be the one.
  RowRange look_up(const KeyValues& values, std::span<const size_t> wanted_next) const;

  size_t memory() const override { return sizeof *this; }

 private:
  struct Finder : Entry {
    explicit Finder(std::span<const uint64_t> hashes) : rows(hashes) {}
    size_t memory() const override { return sizeof *this + rows.memory(); }
    RowFinder rows;
  };

  std::unique_ptr<Finder> load_finder() const;
  bool passes_filter(uint64_t hash) const;
  const Column& samples(size_t term) const;
  RowRange search_before_sample(size_t sample, const KeyValues& values) const;
  void prefetch(size_t row, size_t terms, std::span<const size_t> others) const;
  RowRange narrow(RowRange rows, const KeyValues& values) const;

  Int128 rough_end_ = 0;
  const KeyLayout& layout_;
  const CachedPart& part_;
  size_t stripe_;
  size_t rows_;
  KeySamples sampled_;
  Cache::Shortcut<Finder> finder_;
};

}  // namespace zebra
