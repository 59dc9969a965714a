#pragma once

#include <string>
#include <vector>

#include "zebra/options.h"

namespace zebra {

// `expected` with its names in natural order, once each. Throws InvalidArgument if it contradicts
// itself.
ExpectedInserters normalized(ExpectedInserters expected);

// What is wrong with `committed`, or "" if it is as expected. Both are in natural order.
std::string unmet_expectation(const ExpectedInserters& expected,
                              const std::vector<std::string>& committed);

}  // namespace zebra
