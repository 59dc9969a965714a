#pragma once

#include <memory>
#include <vector>

#include "tools/input/input_format.h"

namespace zebra::cli {

// What `scan --format jsonl` writes, in any order.
std::unique_ptr<InputFiles> open_cells(std::vector<Input> inputs, const InputOptions& options);

}  // namespace zebra::cli
