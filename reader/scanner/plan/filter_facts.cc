#include "reader/scanner/plan/filter_facts.h"

#include <algorithm>

#include "reader/filter/builtin/members.h"
#include "reader/scanner/plan/inclusion.h"

namespace zebra {
namespace {

using Kind = Predicate::Kind;

// A member of the outermost AND list, or of one within it.
struct Member {
  enum class Role : uint8_t {
    Key,        // Pure, and tests only the key.
    Cell,       // Pure.
    Judge,      // Includes all of a row, or vetoes it.
    Transform,  // Includes everything.
    Other,
  };

  const Filter* filter;
  Inclusion inclusion;
  Role role;
};

using Role = Member::Role;

bool is_list(const Filter& filter) {
  return filter_as<AllFilters>(filter) != nullptr || filter_as<AnyFilter>(filter) != nullptr;
}

bool is_judge(const Filter& filter) {
  if (const std::span<const FilterPtr> members = members_of(filter); !members.empty()) {
    return is_list(filter) &&
           std::ranges::all_of(members, [](const FilterPtr& each) { return is_judge(*each); });
  }
  // The empty family is that of the marker cell, which is not stored.
  if (const auto* test = as_column_value_test(filter)) return !test->family.empty();
  return filter_as<RowFilter>(filter) != nullptr || filter_as<PrefixFilter>(filter) != nullptr;
}

void list_members(const Filter& filter, const Walking& how, std::vector<Member>& members) {
  if (const auto* all = filter_as<AllFilters>(filter)) {
    for (const FilterPtr& member : all->members) list_members(*member, how, members);
    return;
  }
  Inclusion inclusion = inclusion_of(filter, how);
  const bool tests_cells = std::ranges::any_of(
      Predicate::Kinds{Kind::Family, Kind::Qualifier, Kind::Value, Kind::Timestamp},
      [&](Kind part) { return inclusion.cells.mentions(part); });
  const Role role = inclusion.pure     ? (tests_cells ? Role::Cell : Role::Key)
                    : is_judge(filter) ? Role::Judge
                    : filter_as<KeyOnlyFilter>(filter) != nullptr ? Role::Transform
                                                                  : Role::Other;
  members.push_back({&filter, std::move(inclusion), role});
}

// Works out which rows judges pass.
struct Verdicts {
  // Unless the judge `sees_all` selected columns, it may take any for missing.
  Predicate of(const Filter& judge, bool sees_all) {
    if (is_list(judge)) {
      std::vector<Predicate> terms;
      for (const FilterPtr& member : members_of(judge)) terms.push_back(of(*member, sees_all));
      const bool all = filter_as<AllFilters>(judge) != nullptr;
      return (all ? Predicate::all : Predicate::any)(std::move(terms));
    }
    const SingleColumnValueFilter* test = as_column_value_test(judge);
    if (test == nullptr) return inclusion_of(judge, {}).cells;
    exact = exact && sees_all && filter_as<SingleColumnValueFilter>(judge) != nullptr;
    const Predicate column =
        Predicate::all({selection, Predicate::column(test->family, test->qualifier)});
    columns.push_back(column);
    const Predicate value = Predicate::test(Kind::Value, ByteTest::of(test->test));
    Predicate matches{Kind::SomeCell, {Predicate::all({column, value})}};
    if (test->filter_if_missing) return matches;
    if (!sees_all) return Predicate::constant(true);
    return Predicate::any({std::move(matches), {Kind::NoCell, {column}}});
  }

  const Predicate& selection;
  std::vector<Predicate> columns;  // Those that are tested.
  bool exact = true;
};

// Whether `other` lets a judge in the same list see every column.
bool hides_nothing(const Member& other, bool comes_first) {
  if (other.role == Role::Cell) return !comes_first && !other.inclusion.jumps;
  return other.role != Role::Other;
}

// A cell that a pure member rejects need not be shown, unless a member that is not pure would see
// it, or would see fewer others for a jump that it causes.
Predicate needed_columns(std::span<const Member> members, const Predicate& returned,
                         std::vector<Predicate> judged) {
  const auto first_impure = std::ranges::find_if(members, [](const Member& member) {
    return member.role == Role::Judge || member.role == Role::Other;
  });
  const std::span<const Member> rest(first_impure, members.end());
  if (std::ranges::all_of(rest, [](const Member& each) { return hides_nothing(each, false); })) {
    judged.push_back(returned);
    return Predicate::any(std::move(judged));
  }
  const auto seeks_columns = [](const Member& each) {
    return each.role != Role::Key && each.filter->traits().seeks;
  };
  std::vector<Predicate> terms;
  for (const Member& member : std::span(members.begin(), first_impure)) {
    terms.push_back(member.inclusion.cells);
  }
  return std::ranges::any_of(rest, seeks_columns) ? Predicate() : Predicate::all(std::move(terms));
}

// A PageFilter counts the rows that are returned, unless a later member vetoes some.
void turn_page_into_limit(FilterFacts& facts) {
  const auto* list = filter_as<AllFilters>(*facts.filter);
  std::vector<FilterPtr> members = list != nullptr ? list->members : std::vector{facts.filter};
  for (size_t i = members.size(); i-- > 0;) {
    const Filter& member = *members[i];
    if (const auto* page = filter_as<PageFilter>(member)) {
      facts.limit = std::min(facts.limit.value_or(UINT64_MAX), static_cast<uint64_t>(page->rows));
      members.erase(members.begin() + static_cast<ptrdiff_t>(i));
      facts.filter = members.empty() ? nullptr : make_filter(AllFilters{std::move(members)});
      return;
    }
    if (filter_as<KeyOnlyFilter>(member) == nullptr && !inclusion_of(member, {}).pure) return;
  }
}

}  // namespace

const SingleColumnValueFilter* as_column_value_test(const Filter& filter) {
  const auto* excluding = filter_as<SingleColumnValueExcludeFilter>(filter);
  return excluding != nullptr ? excluding : filter_as<SingleColumnValueFilter>(filter);
}

FilterFacts study_filter(const Scan& scan, bool versioned) {
  FilterFacts facts{.filter = scan.filter, .limit = scan.limit};
  if (facts.filter) turn_page_into_limit(facts);
  const FilterTraits traits = facts.filter ? facts.filter->traits() : FilterTraits();
  const Predicate selection = Predicate::selection(scan.cells);
  if (facts.filter && traits.minds_empty_rows) {
    facts.returned = selection;
    facts.needed = selection.only({Kind::Family});
    facts.sees_everything = true;
    return facts;
  }

  std::vector<Member> members;
  if (facts.filter) list_members(*facts.filter, {versioned, scan.reversed}, members);
  std::vector<Predicate> keys;
  std::vector<Predicate> cells;
  std::vector<Predicate> rows;
  Verdicts verdicts{selection};
  // A judge sees all between the last member that would hide cells by coming after it, and the
  // first that would by coming before it.
  const auto first_hider = std::ranges::find_if_not(
      members, [](const Member& other) { return hides_nothing(other, true); });
  const bool any_jumps = !std::ranges::all_of(
      members, [](const Member& other) { return hides_nothing(other, false); });
  facts.complete = true;
  for (auto member = members.begin(); member != members.end(); ++member) {
    (member->role == Role::Key ? keys : cells).push_back(member->inclusion.cells);
    if (member->role == Role::Judge) {
      rows.push_back(verdicts.of(*member->filter, !any_jumps && member < first_hider));
    }
    facts.complete = facts.complete && member->role <= Role::Judge && verdicts.exact;
  }
  facts.key = Predicate::all(std::move(keys));
  // A row that a judge vetoes may still count for a member before it.
  if (facts.complete || !traits.remembers_rows) facts.row = Predicate::all(std::move(rows));
  const Predicate included = Predicate::all(std::move(cells));
  facts.returned = Predicate::all({selection, included});
  const Predicate needed = needed_columns(members, included, std::move(verdicts.columns));
  facts.needed = Predicate::all({selection, needed.only({Kind::Family, Kind::Qualifier})});
  return facts;
}

}  // namespace zebra
