#include "reader/latest/combine.h"

#include <algorithm>

#include "format/base/bits.h"
#include "format/key/row_order.h"
#include "reader/merge/stretches.h"
#include "zebra/error.h"

namespace zebra {
namespace {

using Sources = std::vector<const Column*>;

Sources children(Sources sources, size_t child) {
  for (const Column*& source : sources) source = &source->children[child];
  return sources;
}

bool is_null(const Sources& sources, RowRef at) { return sources[at.batch]->is_null(at.row); }

// Gathers the entries of one key's maps.
class MapCombiner {
 public:
  MapCombiner(const Type& entry, const Sources& maps)
      : maps_(maps),
        keys_(children(children(maps, 0), 0)),
        values_(children(children(maps, 0), 1)),
        key_(RowOrder({{entry.children[0]}}, {{{entry.children[0].name}}}).terms()[0]) {}

  // A lone map stays as it is. Several give their entries in key order.
  void add(std::span<const RowRef> rivals) {
    const size_t begin = entries_.size();
    size_t present = 0;
    for (const RowRef rival : rivals) {
      const Column& map = *maps_[rival.batch];
      if (map.is_null(rival.row)) continue;
      ++present;
      for (size_t item = map.first_item(rival.row); item < map.first_item(rival.row + 1); ++item) {
        entries_.push_back({rival.batch, static_cast<uint32_t>(item)});
      }
    }
    if (present > 1) keep_one_of_each_key(begin);
  }

  const std::vector<RowRef>& entries() const { return entries_; }

 private:
  bool key_before(RowRef a, RowRef b) const {
    const Column& x = *keys_[a.batch];
    const Column& y = *keys_[b.batch];
    return key_.rank != nullptr ? key_.rank(x, a.row) < key_.rank(y, b.row)
                                : key_.text(x, a.row) < key_.text(y, b.row);
  }

  void keep_one_of_each_key(size_t begin) {
    std::stable_sort(entries_.begin() + static_cast<ptrdiff_t>(begin), entries_.end(),
                     [this](RowRef a, RowRef b) { return key_before(a, b); });
    size_t end = begin;
    for (size_t i = begin; i < entries_.size(); ++i) {
      if (end == begin || key_before(entries_[end - 1], entries_[i])) {
        entries_[end++] = entries_[i];
      } else if (is_null(values_, entries_[end - 1])) {
        entries_[end - 1] = entries_[i];
      }
    }
    entries_.resize(end);
  }

  const Sources& maps_;
  const Sources keys_;
  const Sources values_;
  const RowOrder::Term key_;
  std::vector<RowRef> entries_;
};

std::vector<RowRef> first_of_each(const Rivals& rivals) {
  std::vector<RowRef> firsts(rivals.num_keys());
  for (size_t key = 0; key < firsts.size(); ++key) firsts[key] = rivals.of(key)[0];
  return firsts;
}

class Combiner {
 public:
  explicit Combiner(const Rivals& rivals)
      : rivals_(rivals), firsts_(first_of_each(rivals)), stretches_(firsts_) {}

  Column combine(const Type& type, const Sources& sources) const {
    const bool has_nulls =
        std::ranges::any_of(sources, [](const Column* source) { return source->null_count != 0; });
    const std::vector<RowRef> found = has_nulls ? first_values(sources) : std::vector<RowRef>();
    const std::vector<RowRef>& picks = has_nulls ? found : firsts_;
    const bool no_rivals = rivals_.rows.size() == picks.size();
    if (no_rivals || (type.id != TypeId::Record && type.id != TypeId::Map)) {
      return has_nulls ? Stretches(found).pick(type, sources) : stretches_.pick(type, sources);
    }
    Column out = type.id == TypeId::Map ? combine_maps(type, sources)
                 : has_nulls            ? Combiner(not_null(sources)).combine_fields(type, sources)
                                        : combine_fields(type, sources);
    out.length = picks.size();
    if (!has_nulls) return out;
    out.validity = make_bits(out.length, true);
    for (size_t key = 0; key < out.length; ++key) {
      if (is_null(sources, picks[key])) put_bit(out.validity.data(), key, false);
    }
    out.null_count = out.length - count_bits(out.validity.data(), out.length);
    return out;
  }

 private:
  std::vector<RowRef> first_values(const Sources& sources) const {
    std::vector<RowRef> picks(firsts_.size());
    for (size_t key = 0; key < picks.size(); ++key) {
      const std::span<const RowRef> rows = rivals_.of(key);
      picks[key] = *std::find_if_not(rows.begin(), rows.end() - 1,
                                     [&](RowRef row) { return is_null(sources, row); });
    }
    return picks;
  }

  // The fields of a null record may hold anything. A key with no other record keeps one.
  Rivals not_null(const Sources& records) const {
    Rivals kept;
    for (size_t key = 0; key < firsts_.size(); ++key) {
      std::ranges::copy_if(rivals_.of(key), std::back_inserter(kept.rows),
                           [&](RowRef row) { return !is_null(records, row); });
      if (kept.rows.size() == kept.starts.back()) kept.rows.push_back(firsts_[key]);
      kept.end_key();
    }
    return kept;
  }

  Column combine_fields(const Type& type, const Sources& sources) const {
    Column out;
    for (size_t i = 0; i < type.children.size(); ++i) {
      out.children.push_back(combine(type.children[i].type, children(sources, i)));
    }
    return out;
  }

  Column combine_maps(const Type& type, const Sources& sources) const {
    const Type& entry = type.children[0].type;
    MapCombiner maps(entry, sources);
    Column out;
    out.offsets.push(uint32_t{0});
    for (size_t key = 0; key < firsts_.size(); ++key) {
      maps.add(rivals_.of(key));
      if (maps.entries().size() > INT32_MAX) throw InvalidArgument("maps have too many entries");
      out.offsets.push(static_cast<uint32_t>(maps.entries().size()));
    }
    out.children.push_back(pick_column(entry, children(sources, 0), maps.entries()));
    return out;
  }

  const Rivals& rivals_;
  const std::vector<RowRef> firsts_;
  const Stretches stretches_;  // Of `firsts_`.
};

}  // namespace

Batch combine_cells(const Schema& schema, std::span<const size_t> positions, Batches batches,
                    const Rivals& rivals) {
  const Combiner combiner(rivals);
  Batch out{.num_rows = rivals.num_keys()};
  Sources sources(batches.size());
  for (const size_t position : positions) {
    for (size_t i = 0; i < sources.size(); ++i) sources[i] = &batches[i]->columns[position];
    out.columns.push_back(combiner.combine(schema.fields[position].type, sources));
  }
  return out;
}

}  // namespace zebra
