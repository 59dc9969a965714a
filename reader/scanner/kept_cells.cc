#include "reader/scanner/kept_cells.h"

#include <algorithm>
#include <tuple>

#include "format/base/bits.h"
#include "format/column/rows.h"
#include "format/schema/nested.h"
#include "reader/scanner/cell_texts.h"

namespace zebra {
namespace {

// Makes null the rows whose bits are clear. What lies under a null is null, or has no items.
void keep_values(const Type& type, const Buffer& shown, Column& column) {
  const size_t rows = column.length;
  if (type.id == TypeId::Null || count_bits(shown.data(), rows) == rows) return;
  if (!type.is_nested()) {
    if (column.null_count == 0) column.validity = make_bits(rows, true);
    and_bits(column.validity.data(), shown.data(), rows);
    column.null_count = rows - count_bits(column.validity.data(), rows);
    return;
  }
  std::vector<RowRef> picks(rows, {1, 0});
  for_each_bit(shown.data(), rows, true,
               [&](size_t row) { picks[row] = {0, static_cast<uint32_t>(row)}; });
  const Column null = null_column(type, 1);
  column = pick_column(type, std::array{&std::as_const(column), &null}, picks);
}

}  // namespace

KeptCells::KeptCells(std::shared_ptr<const CellBatch> batch, const SourcesByPath& sources)
    : batch_(std::move(batch)),
      sources_(sources),
      kept_(batch_->plan().sources.size()),
      any_kept_(make_bits(batch_->stored().num_rows, false)) {
  for (Kept& kept : kept_) kept.rows = make_bits(batch_->stored().num_rows, false);
}

void KeptCells::add(const CellBlock& block) {
  const std::vector<PlannedSource>& planned = batch_->plan().sources;
  for (const Result& result : block.rows()) {
    for (const Cell& cell : result.cells) {
      const uint32_t row = Origin::stored_row(cell);
      const uint32_t number = Origin::source(cell);
      const bool changed = (cell.origin & Origin::kChanged) != 0;
      put_bit(any_kept_.data(), row, true);
      if (number == Origin::kMarker) continue;
      if (const CellSource& source = *planned[number].source; source.is_map()) {
        kept_[number].entries.push_back(
            {row, cell.qualifier.substr(source.qualifier.size()), changed});
      } else {
        put_bit(kept_[number].rows.data(), row, !changed);
      }
    }
  }
}

std::span<const RowRef> KeptCells::finish() {
  for_each_bit(any_kept_.data(), batch_->stored().num_rows, true,
               [&](size_t row) { picks_.push_back({0, static_cast<uint32_t>(row)}); });
  return picks_;
}

void KeptCells::hide_others(const Type& type, std::vector<std::string>& path,
                            Column& column) const {
  if (type.id == TypeId::Record) {
    for (size_t i = 0; i < type.children.size(); ++i) {
      path.push_back(type.children[i].name);
      hide_others(type.children[i].type, path, column.children[i]);
      path.pop_back();
    }
    return;
  }
  const auto found = sources_.find(path);
  const auto sources = found == sources_.end() ? std::span<const size_t>() : found->second;
  if (type.id == TypeId::Map) return hide_entries(type, sources, column);
  Buffer shown = make_bits(picks_.size(), false);
  for (size_t i = 0; !sources.empty() && i < picks_.size(); ++i) {
    put_bit(shown.data(), i, get_bit(kept_[sources[0]].rows.data(), picks_[i].row));
  }
  keep_values(type, shown, column);
}

// An entry whose cell is rejected goes, and a map that so loses its last is null.
void KeptCells::hide_entries(const Type& type, std::span<const size_t> sources,
                             Column& maps) const {
  std::vector<Entry> kept;
  for (const size_t source : sources)
    std::ranges::copy(kept_[source].entries, std::back_inserter(kept));
  const auto place = [](const Entry& entry) { return std::tie(entry.row, entry.key); };
  if (!std::ranges::is_sorted(kept, {}, place)) std::ranges::sort(kept, {}, place);

  const Column& entries = maps.children[0];
  const Column keys = map_qualifiers("", map_key(type).type, entries.children[0]);
  std::vector<RowRef> picks;
  Buffer value_shown = make_bits(entries.length, true);
  Buffer map_shown = make_bits(maps.length, true);
  Buffer offsets = zeroed_buffer(sizeof(uint32_t));
  auto rest = kept.begin();
  for (size_t row = 0; row < maps.length; ++row) {
    const auto first = std::exchange(rest, std::find_if(rest, kept.end(), [&](const Entry& entry) {
                                       return entry.row != picks_[row].row;
                                     }));
    const size_t before = picks.size();
    for (size_t item = maps.first_item(row); item < maps.first_item(row + 1); ++item) {
      const auto entry = std::ranges::lower_bound(first, rest, keys.text(item), {}, &Entry::key);
      const bool is_kept = entry != rest && entry->key == keys.text(item);
      if (!is_kept && !entries.children[1].is_null(item)) continue;
      put_bit(value_shown.data(), picks.size(), !is_kept || !entry->changed);
      picks.push_back({0, static_cast<uint32_t>(item)});
    }
    offsets.push(static_cast<uint32_t>(picks.size()));
    if (picks.size() == before && maps.first_item(row) != maps.first_item(row + 1)) {
      put_bit(map_shown.data(), row, false);
    }
  }
  if (picks.size() != entries.length) {
    maps.children[0] = pick_column(type.children[0].type, std::array{&entries}, picks);
    maps.offsets = std::move(offsets);
  }
  keep_values(map_value(type).type, value_shown, maps.children[0].children[1]);
  keep_values(type, map_shown, maps);
}

}  // namespace zebra
