#pragma once

#include <string>

#include "tools/io/input.h"

// What people pass by mistake. Each is refused with its remedy.

namespace zebra::cli {

// A URL, a table or another folder. Throws InvalidArgument.
void refuse_other_paths(const std::string& path);

// Parquet, a workbook, an archive and the like. Throws BadData.
void refuse_other_formats(const Input& input);

}  // namespace zebra::cli
