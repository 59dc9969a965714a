#pragma once

#include <span>

#include "zebra/filter.h"

namespace zebra {

// The filters directly within a list, SKIP or WHILE; none for any other.
std::span<const FilterPtr> members_of(const Filter& filter);

// Throws InvalidArgument for a null member, and for a tree that is too deep or too large.
void check_tree(std::span<const FilterPtr> members);

// The traits that a filter takes over from its members.
FilterTraits joint_traits(std::span<const FilterPtr> members);

}  // namespace zebra
