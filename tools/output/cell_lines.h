#pragma once

#include <string>

#include "zebra/buffer.h"
#include "zebra/scanner.h"

// A line of printable ASCII for each cell.

namespace zebra::cli {

std::string shell_header();
Buffer shell_lines(const Results& results);

Buffer json_lines(const Results& results);

}  // namespace zebra::cli
