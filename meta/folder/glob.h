#pragma once

#include <string>
#include <vector>

#include "zebra/options.h"

namespace zebra {

// The folders that `path` matches, in natural order, with a shell's `*`, `?` and `[...]`. A name
// that exists as it is written matches only itself. Empty if that leaves no pattern in `path`;
// throws InvalidState if nothing matches.
std::vector<std::string> expand_glob(const std::string& path, const Options& options);

}  // namespace zebra
