// AND and OR.

#include <algorithm>
#include <vector>

#include "reader/filter/builtin/builtin.h"
#include "reader/filter/builtin/members.h"
#include "reader/filter/seek_hint.h"

namespace zebra {
namespace {

// Whether it can be done, and from then on no longer veto the rows that it would have.
bool lapses(const FilterPtr& filter) {
  return filter_as<FuzzyRowFilter>(*filter) || filter_as<MultiRowRangeFilter>(*filter) ||
         filter_as<InclusiveStopFilter>(*filter) ||
         std::ranges::any_of(members_of(*filter), lapses);
}

enum Jump : uint8_t { kToCell, kToColumn, kToRow };

Jump jump_of(CellCode code) { return static_cast<Jump>(static_cast<int>(code) % 3); }

CellCode code_of(bool include, Jump jump) {
  return static_cast<CellCode>(jump + (include ? 0 : static_cast<int>(CellCode::Skip)));
}

struct Member {
  std::unique_ptr<FilterState> state;
  bool seeks;
  CellCode code = CellCode::Skip;  // For the last cell.
};

template <typename Arguments>
class ListState : public StateOf<Arguments> {
 public:
  ListState(const Arguments& list, KeyFlow flow) : StateOf<Arguments>(list, flow) {
    for (const FilterPtr& member : list.members) {
      members_.push_back({member->start(flow), member->traits().seeks});
    }
  }

  static void prepare(Arguments& list) { check_tree(list.members); }

  void transform(Cell& cell) override {
    for (const Member& member : members_) {
      if (includes(member.code)) member.state->transform(cell);
    }
  }

  void filter_row_cells(std::vector<Cell>& cells) override {
    for (const Member& member : members_) member.state->filter_row_cells(cells);
  }

 protected:
  static bool is_done(const Member& member) { return member.state->done(); }
  static bool vetoes(const Member& member) { return member.state->filter_row(); }

  void reset_members() {
    for (Member& member : members_) {
      member.state->reset();
      member.code = CellCode::Skip;
    }
  }

  std::vector<Member> members_;
  SeekHint candidate_;
};

}  // namespace

template <>
class State<AllFilters> final : public ListState<AllFilters> {
 public:
  State(const AllFilters& list, KeyFlow flow) : ListState(list, flow) { note_done(); }

  static FilterTraits traits(const AllFilters& list) { return joint_traits(list.members); }

  // If a member that seeks takes the key, the row is left to `filter_cell`, which gets its hint.
  bool filter_row_key(std::string_view row) override {
    bool dropped = false;
    bool may_seek = false;
    for (const Member& member : members_) {
      if (member.state->filter_row_key(row)) {
        dropped = true;
      } else {
        may_seek = may_seek || member.seeks;
      }
    }
    note_done();
    return dropped && !may_seek;
  }

  CellCode filter_cell(const Cell& cell) override {
    bool include = true;
    bool seek = false;
    Jump jump = kToCell;
    for (Member& member : members_) {
      if (!include && !member.seeks) {
        member.code = CellCode::Skip;
        continue;
      }
      member.code =
          include && is_done(member) ? CellCode::NextRow : member.state->filter_cell(cell);
      done_ = done_ || is_done(member);
      seek = seek || member.code == CellCode::Seek;
      if (include) jump = std::max(jump, jump_of(member.code));
      include = include && includes(member.code);
    }
    return seek ? CellCode::Seek : code_of(include, jump);
  }

  bool hint(const Cell& cell, SeekHint& to) override {
    bool found = false;
    for (const Member& member : members_) {
      if (member.code != CellCode::Seek || is_done(member)) continue;
      if (!found) {
        found = member.state->hint(cell, to);
      } else if (member.state->hint(cell, candidate_) && is_ahead(candidate_, to, reversed_)) {
        std::swap(to, candidate_);
      }
    }
    note_done();
    return found;
  }

  bool filter_row() override {
    const bool veto = std::ranges::any_of(members_, vetoes);
    note_done();
    return veto;
  }

  void reset() override {
    reset_members();
    note_done();
  }

 private:
  void note_done() { done_ = std::ranges::any_of(members_, is_done); }
};
template FilterPtr make_filter(AllFilters);

template <>
class State<AnyFilter> final : public ListState<AnyFilter> {
 public:
  State(const AnyFilter& list, KeyFlow flow) : ListState(list, flow) { note_done(); }

  static FilterTraits traits(const AnyFilter& list) {
    FilterTraits traits = joint_traits(list.members);
    if (std::ranges::any_of(list.members, lapses)) {
      traits.remembers_rows = traits.minds_empty_rows = true;
    }
    return traits;
  }

  bool filter_row_key(std::string_view row) override {
    bool dropped = !members_.empty();
    for (const Member& member : members_) {
      if (!is_done(member) && !member.state->filter_row_key(row)) dropped = false;
    }
    note_done();
    return dropped;
  }

  CellCode filter_cell(const Cell& cell) override {
    if (members_.empty()) return CellCode::Include;
    bool asked = false;
    bool include = false;
    bool seek = true;
    Jump jump = kToRow;
    for (Member& member : members_) {
      if (is_done(member)) {
        member.code = CellCode::Skip;
        continue;
      }
      member.code =
          is_jumping(member, cell) ? without_include(member.code) : member.state->filter_cell(cell);
      asked = true;
      include = include || includes(member.code);
      seek = seek && member.code == CellCode::Seek;
      jump = std::min(jump, jump_of(member.code));
    }
    last_ = cell;
    note_done();
    return !asked ? CellCode::Skip : seek ? CellCode::Seek : code_of(include, jump);
  }

  bool hint(const Cell& cell, SeekHint& to) override {
    bool found = false;
    for (const Member& member : members_) {
      if (is_done(member)) continue;
      if (!member.state->hint(cell, candidate_)) {
        found = false;
        break;
      }
      if (!found || is_ahead(to, candidate_, reversed_)) std::swap(to, candidate_);
      found = true;
    }
    note_done();
    return found;
  }

  bool filter_row() override {
    const bool veto = !members_.empty() && std::ranges::all_of(members_, vetoes);
    note_done();
    return veto;
  }

  void reset() override {
    reset_members();
    note_done();
  }

 private:
  static CellCode without_include(CellCode code) {
    return includes(code) ? code_of(false, jump_of(code)) : code;
  }

  // Whether the member's answer for the last cell covers this one too.
  bool is_jumping(const Member& member, const Cell& cell) {
    if (member.code == CellCode::Seek) {
      return member.state->hint(last_, candidate_) &&
             (reversed_ ? candidate_.row < cell.row : is_ahead(candidate_, cell, false));
    }
    const Jump jump = jump_of(member.code);
    return jump != kToCell && same_name(cell.family, last_.family) &&
           (jump == kToRow || same_name(cell.qualifier, last_.qualifier));
  }

  void note_done() { done_ = !members_.empty() && std::ranges::all_of(members_, is_done); }

  Cell last_;
};
template FilterPtr make_filter(AnyFilter);

}  // namespace zebra
