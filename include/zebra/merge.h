#pragma once

#include <optional>
#include <string>

#include "zebra/progress.h"
#include "zebra/reader.h"

namespace zebra {

struct MergeOptions {
  // Takes the place of the tables' own column groups and their clauses.
  std::optional<std::string> storage_hint;
  OnProgress on_progress;
};

// Writes all that `tables` reads as one new table at `path`, all or nothing, with the reader's
// options. It has the same rows in the same order, and the same groups, versions and meta blocks.
//
// Throws InvalidArgument if `path` lies in one of the tables, or if data that one of them secures
// would be secured in another way; and InvalidState if `path` holds a table or other files.
void merge_tables(const BasicTable::Reader& tables, const std::string& path,
                  const MergeOptions& how = {});

}  // namespace zebra
