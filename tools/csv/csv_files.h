#pragma once

#include "tools/input/input_format.h"

namespace zebra::cli {

// Without a schema, the types are guessed from the first rows of some files.
std::unique_ptr<InputFiles> open_csv(std::vector<Input> inputs, const InputOptions& options);

}  // namespace zebra::cli
