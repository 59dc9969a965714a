#pragma once

#include <string>
#include <vector>

#include "zebra/options.h"
#include "zebra/reader.h"

namespace zebra::cli {

constexpr const char* kTablesHelp = "Closed tables or globs; several are read as one";

inline BasicTable::Reader open_tables(const std::vector<std::string>& paths,
                                      const Options& options) {
  return paths.size() == 1 ? BasicTable::Reader(paths[0], options)
                           : BasicTable::Reader(paths, options);
}

}  // namespace zebra::cli
