#pragma once

#include <span>

#include "zebra/filter.h"

namespace zebra {

// The filters directly within a list, SKIP or WHILE; none for any other.
std::span<const FilterPtr> members_of(const Filter& filter);

}  // namespace zebra
