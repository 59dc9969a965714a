#include "reader/scanner/cell_batch.h"

#include <algorithm>
#include <numeric>

#include "format/base/bits.h"
#include "format/column/text_column.h"
#include "format/key/key_runs.h"
#include "format/predicate/value_test.h"
#include "format/schema/nested.h"
#include "reader/scanner/cell_texts.h"

namespace zebra {
namespace {

// For the texts of Columns, most of which differ in their first eight bytes.
bool comes_before(std::string_view a, std::string_view b) {
  const uint64_t first = leading_bytes(a);
  const uint64_t second = leading_bytes(b);
  return first != second ? first < second : a < b;
}

}  // namespace

CellBatch::CellBatch(std::shared_ptr<const CellPlan> plan, Batch stored, size_t first_row)
    : plan_(std::move(plan)), stored_(std::move(stored)) {
  made_.reserve(plan_->sources.size() + 1);
  sources_.reserve(plan_->sources.size());
  convert(first_row);
}

void CellBatch::convert(size_t first_row) {
  num_made_ = most_cells_ = 0;
  sources_.clear();
  if (stored_.num_rows == 0) return;
  keys_ = row_keys();
  if (plan_->table->versioned()) {
    versions_ = stored_.columns[plan_->version_column()].values.as<int64_t>();
    starts_ = stored_.num_rows == 1 ? std::vector<uint32_t>{0, 1}
                                    : find_runs(*plan_->table->versioned_order, stored_);
    starts_.erase(starts_.begin(), std::ranges::lower_bound(starts_, first_row));
  }
  for (size_t number = 0; number < plan_->sources.size(); ++number) add_source(number);
}

Column& CellBatch::next_made() {
  if (num_made_ == made_.size()) made_.emplace_back();
  return made_[num_made_++];
}

CellBatch::Texts CellBatch::texts_of(const Column& texts) {
  return {text_offsets(texts), texts.values.as<char>()};
}

CellBatch::Texts CellBatch::bytes_of(const Field& field, const Column& values) {
  if (field.type.has_text_offsets()) return texts_of(values);
  Column& made = next_made();
  write_cell_values(field, values, made);
  return texts_of(made);
}

CellBatch::Texts CellBatch::row_keys() {
  const std::vector<Selector>& key = plan_->table->key_columns;
  const Column& first = stored_.columns[0];
  return key.size() == 1 && first.null_count == 0
             ? bytes_of(key[0].field, first)
             : texts_of(next_made() = plan_->table->row_keys(stored_));
}

void CellBatch::add_source(size_t number) {
  const auto& [planned, qualifiers, versions] = plan_->sources[number];
  const Type& type = planned->field->type;
  const Column& column = stored_.columns[plan_->first_source + number];
  if (column.null_count == column.length) return;
  const Column& values = planned->is_map() ? column.children[0].children[1] : column;
  if (values.null_count == values.length) return;

  Source source{.family = planned->family,
                .qualifier = planned->qualifier,
                .present = values.null_count == 0 ? nullptr : values.validity.data(),
                .values = bytes_of(planned->is_map() ? map_value(type) : *planned->field, values),
                .versions = versions,
                .number = static_cast<uint32_t>(number)};
  size_t most_cells = values.length - values.null_count;
  if (planned->is_map()) {
    source.items = column.offsets.as<uint32_t>();
    const Column* names = column.children[0].children.data();
    if (!planned->qualifier.empty() || !map_key(type).type.has_text_offsets()) {
      names = &(next_made() = map_qualifiers(planned->qualifier, map_key(type).type, *names));
    }
    source.qualifiers = texts_of(*names);
    if (qualifiers) {
      Buffer wanted = test_values(InTextRanges{*qualifiers}, {}, *names);
      if (source.present != nullptr) and_bits(wanted.data(), source.present, values.length);
      most_cells = count_bits(wanted.data(), values.length);
      source.present = (next_made().values = std::move(wanted)).data();
    }
  }
  most_cells_ += most_cells;
  sources_.push_back(source);
}

size_t CellBatch::room_for(size_t begin, size_t end) const {
  const size_t first = first_stored(begin);
  const size_t last = first_stored(end);
  size_t room = plan_->offers_marker ? end - begin : 0;
  for (const Source& source : sources_) {
    room += source.items == nullptr ? last - first : source.items[last] - source.items[first];
  }
  return room;
}

Cell* CellBatch::write_marker(size_t stored_row, Cell* out) const {
  *out = {keys_[stored_row],     "", "",
          timestamp(stored_row), "", Origin::of(Origin::kMarker, stored_row)};
  return out + 1;
}

// Of a key that has several stored rows.
Cell* CellBatch::write_key(size_t row, Scratch& scratch, Cell* out) const {
  order_rows(starts_[row], starts_[row + 1], scratch.rows);
  const size_t newest = scratch.rows[0];
  if (plan_->offers_marker && !has_cells(starts_[row], starts_[row + 1])) {
    return in_time(timestamp(newest)) ? write_marker(newest, out) : out;
  }
  std::erase_if(scratch.rows, [&](uint32_t each) { return !in_time(timestamp(each)); });
  for (const Source& source : sources_) {
    out = source.items == nullptr ? write_versions(source, keys_[newest], scratch, out)
                                  : write_entries(source, keys_[newest], scratch, out);
  }
  return out;
}

// Newest first, and on a tie the one that is stored last.
void CellBatch::order_rows(size_t begin, size_t end, std::vector<uint32_t>& rows) const {
  rows.resize(end - begin);
  std::iota(rows.begin(), rows.end(), begin);
  if (plan_->reversed) std::ranges::reverse(rows);
  for (auto tie = rows.begin(); tie != rows.end();) {
    const auto differs = [&](uint32_t row) { return versions_[row] != versions_[*tie]; };
    const auto after = std::find_if(tie + 1, rows.end(), differs);
    std::reverse(std::exchange(tie, after), after);
  }
}

bool CellBatch::has_cells(size_t begin, size_t end) const {
  return std::ranges::any_of(sources_, [&](const Source& source) {
    const size_t last = source.items == nullptr ? end : source.items[end];
    size_t next = source.items == nullptr ? begin : source.items[begin];
    while (next < last && !source.has(next)) ++next;
    return next < last;
  });
}

// Of a key that has one stored row, whose maps are most often in order already.
Cell* CellBatch::write_row(size_t row, Scratch& scratch, Cell* out) const {
  const std::string_view key = keys_[row];
  const int64_t time = timestamp(row);
  for (const Source& source : sources_) {
    const uint64_t origin = Origin::of(source.number, row);
    if (source.items == nullptr) {
      *out = {key, source.family, source.qualifier, time, source.values[row], origin};
      out += source.has(row) ? 1 : 0;
      continue;
    }
    Cell* const first = out;
    bool ascending = true;
    for (size_t item = source.items[row], end = source.items[row + 1]; item < end; ++item) {
      if (!source.has(item)) continue;
      const std::string_view qualifier = source.qualifiers[item];
      ascending = ascending && (out == first || comes_before(out[-1].qualifier, qualifier));
      *out++ = {key, source.family, qualifier, time, source.values[item], origin};
    }
    if (ascending) continue;
    scratch.rows.assign(1, static_cast<uint32_t>(row));
    out = write_entries(source, key, scratch, first);
  }
  return out;
}

Cell* CellBatch::write_versions(const Source& source, std::string_view key, const Scratch& scratch,
                                Cell* out) const {
  const Cell* const first = out;
  for (const uint32_t row : scratch.rows) {
    if (!source.has(row) || (out != first && out[-1].timestamp == versions_[row])) continue;
    *out++ = {key,
              source.family,
              source.qualifier,
              versions_[row],
              source.values[row],
              Origin::of(source.number, row)};
    if (out - first == source.versions) break;
  }
  return out;
}

Cell* CellBatch::write_entries(const Source& source, std::string_view key, Scratch& scratch,
                               Cell* out) const {
  using Entry = Scratch::Entry;
  scratch.entries.clear();
  for (uint32_t rank = 0; rank < scratch.rows.size(); ++rank) {
    const uint32_t row = scratch.rows[rank];
    for (uint32_t item = source.items[row]; item < source.items[row + 1]; ++item) {
      if (source.has(item)) scratch.entries.push_back({source.qualifiers[item], rank, item});
    }
  }
  // Of a key that one map has twice, the later entry wins.
  std::ranges::sort(scratch.entries, [](const Entry& a, const Entry& b) {
    if (comes_before(a.qualifier, b.qualifier)) return true;
    if (comes_before(b.qualifier, a.qualifier)) return false;
    return a.rank != b.rank ? a.rank < b.rank : a.item > b.item;
  });
  int versions = 0;
  for (const auto& [qualifier, rank, item] : scratch.entries) {
    const uint32_t row = scratch.rows[rank];
    if (versions != 0 && comes_before(out[-1].qualifier, qualifier)) versions = 0;
    if (versions == source.versions || (versions != 0 && out[-1].timestamp == timestamp(row)))
      continue;
    *out++ = {key,
              source.family,
              qualifier,
              timestamp(row),
              source.values[item],
              Origin::of(source.number, row)};
    ++versions;
  }
  return out;
}

}  // namespace zebra
