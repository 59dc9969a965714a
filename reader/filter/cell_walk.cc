#include "reader/filter/cell_walk.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "format/language/spelling.h"
#include "reader/filter/seek_hint.h"
#include "zebra/error.h"
#include "zebra/filter.h"

namespace zebra {
namespace {

// HBase runs a scanner for each family, so each seeks and ends on its own.
struct Family {
  std::string name;
  int stored_versions = 1;
  int shown_versions = 1;
  bool open = false;
  std::vector<std::string> qualifiers;  // In order. Empty means all.
  bool seeking = false;
  SeekHint target;
};

void check_scan(const Scan& scan) {
  if (const auto& range = scan.time_range; range && (range->from < 0 || range->to < range->from)) {
    throw InvalidArgument(fmt::format("the time range from {} to {} is {}", range->from, range->to,
                                      range->from < 0 ? "negative" : "inverted"));
  }
  if (scan.versions.value_or(1) < 1) throw InvalidArgument("versions must be at least 1");
  if (scan.batch == size_t{0}) throw InvalidArgument("a batch must hold at least 1 cell");
  if (scan.batch && scan.filter && scan.filter->traits().row_level) {
    throw InvalidArgument(
        "a batch cuts rows, so it cannot go with a filter that judges whole rows");
  }
}

Family& named(std::vector<Family>& families, std::string_view name) {
  const auto found = std::ranges::find(families, name, &Family::name);
  if (found != families.end()) return *found;
  std::vector<std::string_view> names;
  names.reserve(families.size());
  for (const Family& family : families) names.emplace_back(family.name);
  throw InvalidArgument(fmt::format("the table has no family {}{}", quoted_for_message(name),
                                    suggestion(name, names)));
}

std::vector<Family> select_families(const Scan& scan, std::vector<WalkFamily> all) {
  std::ranges::sort(all, {}, &WalkFamily::name);
  std::vector<Family> families;
  families.reserve(all.size());
  for (WalkFamily& family : all) {
    families.push_back({.name = std::move(family.name),
                        .stored_versions = family.versions,
                        .shown_versions = std::min(family.versions, scan.versions.value_or(1)),
                        .open = scan.cells.empty()});
  }
  for (const CellSelection& selection : scan.cells) {
    Family& family = named(families, selection.family);
    family.open = true;
    if (selection.qualifier) {
      family.qualifiers.push_back(*selection.qualifier);
    } else {
      family.qualifiers.clear();
    }
  }
  std::erase_if(families, [](const Family& family) { return !family.open; });
  for (Family& family : families) std::sort(family.qualifiers.begin(), family.qualifiers.end());
  return families;
}

}  // namespace

class CellWalk::Impl {
 public:
  Impl(const Scan& scan, std::vector<WalkFamily> families, bool keys_ascend)
      : filter_(scan.filter),
        state_(filter_ ? filter_->start({scan.reversed, keys_ascend}) : nullptr),
        traits_(filter_ ? filter_->traits() : FilterTraits{}),
        families_(select_families(scan, std::move(families))),
        open_families_(families_.size()),
        oldest_(scan.time_range ? scan.time_range->from : 0),
        newest_(scan.time_range ? scan.time_range->to - 1 : INT64_MAX),
        rows_left_(scan.limit.value_or(UINT64_MAX)),
        reversed_(scan.reversed),
        keys_ascend_(keys_ascend) {}

  void walk(std::vector<Cell>& row) {
    if (done() || row.empty()) return row.clear();
    key_ = row.front().row;
    verdict_ = Verdict::Unseen;
    values_used_ = 0;
    kept_ = row.data();
    walk_families(row.data(), row.data() + row.size());
    row.resize(verdict_ == Verdict::Taken ? static_cast<size_t>(kept_ - row.data()) : 0);
    if (state_ && verdict_ != Verdict::Unseen) end_row(row);
    if (!row.empty()) --rows_left_;
  }

  bool done() const { return rows_left_ == 0 || open_families_ == 0 || (state_ && state_->done()); }

  std::optional<std::string_view> seek_to() const {
    std::optional<std::string_view> nearest;
    for (const Family& family : families_) {
      if (!family.open) continue;
      if (!family.seeking) return std::nullopt;
      if (!nearest || precedes(family.target.row, *nearest)) nearest = family.target.row;
    }
    return nearest;
  }

 private:
  enum class Verdict : uint8_t { Unseen, Taken, Dropped };

  bool precedes(std::string_view a, std::string_view b) const { return reversed_ ? a > b : a < b; }

  void walk_families(const Cell* cell, const Cell* row_end) {
    auto family = families_.begin();
    while (cell != row_end) {
      const std::string_view name = cell->family;
      const Cell* begin = cell++;
      while (cell != row_end && same_name(cell->family, name)) ++cell;
      while (family != families_.end() && !same_name(family->name, name) && family->name < name) {
        ++family;
      }
      if (family == families_.end()) return;
      if (!family->open || !same_name(family->name, name)) continue;
      if (!state_) {
        verdict_ = Verdict::Taken;
        walk_family<false>(*family, begin, cell);
      } else if (begin = follow_seek(*family, begin, cell); begin != cell && shows_cells()) {
        filter_family(*family, begin, cell);
      }
      ++family;
    }
  }

  // The first of these cells that is not before the family's target.
  const Cell* follow_seek(Family& family, const Cell* begin, const Cell* end) const {
    if (!family.seeking) return begin;
    if (precedes(key_, family.target.row)) return end;
    family.seeking = false;
    return key_ == family.target.row ? first_from(family.target, begin, end) : begin;
  }

  static const Cell* first_from(const SeekHint& place, const Cell* begin, const Cell* end) {
    return std::partition_point(
        begin, end, [&](const Cell& cell) { return std::is_lt(compare_places(cell, place)); });
  }

  // HBase gets past a dropped row by filtering its cells, unless the scan is reversed.
  bool shows_cells() {
    if (verdict_ == Verdict::Unseen) {
      verdict_ = state_->filter_row_key(key_) ? Verdict::Dropped : Verdict::Taken;
    }
    return verdict_ == Verdict::Taken || (traits_.minds_empty_rows && !reversed_);
  }

  void filter_family(Family& family, const Cell* begin, const Cell* end) {
    if (!state_->done()) walk_family<true>(family, begin, end);
    if (state_->done()) {
      family.open = false;
      --open_families_;
    }
  }

  // Kept cells move down to `kept_`, which never passes the cell in hand.
  template <bool kFiltered>
  void walk_family(Family& family, const Cell* next, const Cell* end) {
    auto wanted = family.qualifiers.cbegin();
    std::string_view qualifier;
    int unseen = 0;  // How many more versions of this column the filter may see, and keep.
    int unshown = 0;
    for (bool first = true; next != end; first = false) {
      const Cell& cell = *next++;
      if (first || !same_name(cell.qualifier, qualifier)) {
        qualifier = cell.qualifier;
        unshown = family.shown_versions;
        unseen = kFiltered ? family.stored_versions : unshown;
        if (!family.qualifiers.empty()) {
          wanted = std::lower_bound(wanted, family.qualifiers.cend(), qualifier);
          if (wanted == family.qualifiers.cend()) return;
          if (*wanted != qualifier) unseen = 0;
        }
      }
      if (unseen == 0 || cell.timestamp > newest_ || cell.timestamp < oldest_) continue;
      --unseen;
      if constexpr (!kFiltered) {
        keep(cell);
        continue;
      }

      const CellCode code = state_->filter_cell(cell);
      if (includes(code)) {
        if (unshown-- > 0) {
          transform(keep(cell));
        } else {
          unseen = 0;
        }
      } else if (code == CellCode::Seek) {
        next = seek(family, cell, end);
      }
      if (code == CellCode::NextRow || code == CellCode::IncludeAndNextRow || state_->done())
        return;
      if (code == CellCode::NextColumn || code == CellCode::IncludeAndNextColumn) unseen = 0;
    }
  }

  Cell& keep(const Cell& cell) {
    if (kept_ != &cell) *kept_ = cell;
    return *kept_++;
  }

  void transform(Cell& cell) {
    const char* stored = cell.value.data();
    state_->transform(cell);
    if (cell.value.data() == stored || cell.value.empty()) return;
    if (values_used_ == values_.size()) values_.emplace_back();
    cell.value = values_[values_used_++].assign(cell.value);
  }

  // Returns the next cell to look at.
  const Cell* seek(Family& family, const Cell& cell, const Cell* end) {
    SeekHint& target = family.target;
    if (!state_->hint(cell, target) || !is_ahead(target, cell, reversed_)) return &cell + 1;
    if (target.row == key_) return first_from(target, &cell + 1, end);
    if (!keys_ascend_) return &cell + 1;
    family.seeking = true;
    leader_ = &family;
    return end;
  }

  void end_row(std::vector<Cell>& row) {
    if (verdict_ == Verdict::Taken) {
      if (traits_.row_level) state_->filter_row_cells(row);
      if (!row.empty() && state_->filter_row()) row.clear();
    }
    state_->reset();

    // A family with no cell in this row would otherwise hold the others back.
    const Family* leader = std::exchange(leader_, nullptr);
    if (leader == nullptr || traits_.minds_empty_rows) return;
    for (Family& family : families_) {
      if (&family != leader) family.seeking = hint_row(leader->target.row, family.target);
    }
  }

  const FilterPtr filter_;
  const std::unique_ptr<FilterState> state_;
  const FilterTraits traits_;
  std::vector<Family> families_;  // Those selected, in order.
  size_t open_families_;
  const int64_t oldest_;
  const int64_t newest_;
  uint64_t rows_left_;
  const bool reversed_;
  const bool keys_ascend_;

  // Of the current row.
  std::string_view key_;
  Verdict verdict_ = Verdict::Unseen;
  Cell* kept_ = nullptr;
  const Family* leader_ = nullptr;  // One that seeks to a later row.
  std::deque<std::string> values_;  // Those that the filter made.
  size_t values_used_ = 0;
};

CellWalk::CellWalk(const Scan& scan, std::vector<WalkFamily> families, bool keys_ascend) {
  check_scan(scan);
  impl_ = std::make_unique<Impl>(scan, std::move(families), keys_ascend);
}

CellWalk::CellWalk(CellWalk&&) noexcept = default;
CellWalk::~CellWalk() = default;

void CellWalk::walk(std::vector<Cell>& row) { impl_->walk(row); }
bool CellWalk::done() const { return impl_->done(); }
std::optional<std::string_view> CellWalk::seek_to() const { return impl_->seek_to(); }

}  // namespace zebra
