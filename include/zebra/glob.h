#pragma once

#include <string>
#include <vector>

#include "zebra/options.h"

namespace zebra {

// `paths`, with each glob replaced by the folders that a Reader would take it for, whether or not
// they hold closed tables. Throws InvalidState for one that matches nothing.
std::vector<std::string> expand_globs(const std::vector<std::string>& paths,
                                      const Options& options = {});

}  // namespace zebra
