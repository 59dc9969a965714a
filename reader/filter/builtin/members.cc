#include "reader/filter/builtin/members.h"

#include <fmt/core.h>

#include "reader/filter/builtin/builtin.h"

namespace zebra {
namespace {

// A tree that shares its members can be far larger than the code that built it, so they count too.
void check_subtree(std::span<const FilterPtr> members, int depth, size_t& count) {
  for (const FilterPtr& member : members) {
    check_argument(member != nullptr, "a member of a filter is null");
    if (depth > kMaxFilterDepth) {
      throw InvalidArgument(fmt::format("filters nest more than {} deep", kMaxFilterDepth));
    }
    if (++count > kMaxFilterCount) {
      throw InvalidArgument(fmt::format("a filter holds more than {} others", kMaxFilterCount));
    }
    check_subtree(members_of(*member), depth + 1, count);
  }
}

}  // namespace

std::span<const FilterPtr> members_of(const Filter& filter) {
  if (const auto* all = filter_as<AllFilters>(filter)) return all->members;
  if (const auto* any = filter_as<AnyFilter>(filter)) return any->members;
  if (const auto* skip = filter_as<SkipFilter>(filter)) return {&skip->filter, 1};
  if (const auto* prefix = filter_as<WhileMatchFilter>(filter)) return {&prefix->filter, 1};
  return {};
}

void check_tree(std::span<const FilterPtr> members) {
  size_t count = 0;
  check_subtree(members, 1, count);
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

}  // namespace zebra
