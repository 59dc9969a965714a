// Filters of filters.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "reader/filter/builtin.h"
#include "reader/filter/members.h"
#include "reader/filter/seek_hint.h"

namespace zebra {

std::span<const FilterPtr> members_of(const Filter& filter) {
  if (const auto* all = filter_as<AllFilters>(filter)) return all->members;
  if (const auto* any = filter_as<AnyFilter>(filter)) return any->members;
  if (const auto* skip = filter_as<SkipFilter>(filter)) return {&skip->filter, 1};
  if (const auto* prefix = filter_as<WhileMatchFilter>(filter)) return {&prefix->filter, 1};
  return {};
}

namespace {

// A tree that shares its members can be far larger than the code that built it, so they count too.
void check_tree(std::span<const FilterPtr> members, int depth, size_t& count) {
  for (const FilterPtr& member : members) {
    check_argument(member != nullptr, "a member of a filter is null");
    if (depth > kMaxFilterDepth) {
      throw InvalidArgument(fmt::format("filters nest more than {} deep", kMaxFilterDepth));
    }
    if (++count > kMaxFilterCount) {
      throw InvalidArgument(fmt::format("a filter holds more than {} others", kMaxFilterCount));
    }
    check_tree(members_of(*member), depth + 1, count);
  }
}

void check_tree(std::span<const FilterPtr> members) {
  size_t count = 0;
  check_tree(members, 1, count);
}

FilterTraits joint_traits(std::span<const FilterPtr> members) {
  FilterTraits joint{.row_level = false, .remembers_rows = false, .minds_empty_rows = false};
  for (const FilterPtr& member : members) {
    const FilterTraits traits = member->traits();
    joint.row_level = joint.row_level || traits.row_level;
    joint.remembers_rows = joint.remembers_rows || traits.remembers_rows;
    joint.minds_empty_rows = joint.minds_empty_rows || traits.minds_empty_rows;
  }
  return joint;
}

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

FilterPtr share(const Filter* filter) { return FilterPtr(filter); }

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

namespace {

template <typename Arguments>
class WrapperState : public StateOf<Arguments> {
 public:
  WrapperState(const Arguments& wrapper, KeyFlow flow)
      : StateOf<Arguments>(wrapper, flow), inner_(wrapper.filter->start(flow)) {}

  static void prepare(Arguments& wrapper) { check_tree({&wrapper.filter, 1}); }

  void transform(Cell& cell) override { inner_->transform(cell); }

 protected:
  std::unique_ptr<FilterState> inner_;
};

}  // namespace

template <>
class State<SkipFilter> final : public WrapperState<SkipFilter> {
 public:
  using WrapperState::WrapperState;

  static FilterTraits traits(const SkipFilter& skip) {
    FilterTraits traits = joint_traits({&skip.filter, 1});
    traits.row_level = true;
    return traits;
  }

  CellCode filter_cell(const Cell& cell) override {
    const CellCode code = inner_->filter_cell(cell);
    veto_ = veto_ || code != CellCode::Include;
    return code;
  }

  bool filter_row() override { return veto_; }

  void reset() override {
    inner_->reset();
    veto_ = false;
  }

 private:
  bool veto_ = false;
};
template FilterPtr make_filter(SkipFilter);

template <>
class State<WhileMatchFilter> final : public WrapperState<WhileMatchFilter> {
 public:
  State(const WhileMatchFilter& wrapper, KeyFlow flow) : WrapperState(wrapper, flow) {
    stop_if(false);
  }

  static FilterTraits traits(const WhileMatchFilter&) { return {}; }

  bool filter_row_key(std::string_view row) override {
    return stop_if(inner_->filter_row_key(row));
  }

  CellCode filter_cell(const Cell& cell) override {
    const CellCode code = inner_->filter_cell(cell);
    stop_if(code != CellCode::Include);
    return code;
  }

  bool filter_row() override { return stop_if(inner_->filter_row()); }

  void reset() override {
    inner_->reset();
    stop_if(false);
  }

 private:
  bool stop_if(bool mismatch) {
    stopped_ = stopped_ || mismatch;
    done_ = stopped_ || inner_->done();
    return mismatch;
  }

  bool stopped_ = false;
};
template FilterPtr make_filter(WhileMatchFilter);

}  // namespace zebra
