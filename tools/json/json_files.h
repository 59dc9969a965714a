#pragma once

#include "tools/input/input_format.h"

namespace zebra::cli {

// JSON Lines, or JSON arrays: an object is a row, and its keys are the columns.
std::unique_ptr<InputFiles> open_json(std::vector<Input> inputs, const InputOptions& options);

}  // namespace zebra::cli
