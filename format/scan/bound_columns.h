#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "format/scan/part_layout.h"
#include "format/schema/selector.h"

namespace zebra {

// How one table stores what each selector gives. Those that it lacks, and those that are not
// stored at all, are absent. The nodes borrow from both arguments.
std::vector<StoredNode> bind_columns(std::span<const Selector> selectors, const PartLayout& layout);

}  // namespace zebra
