#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace zebra {

class Storage;

// What must have been committed for a table to close. Left empty, anything will do.
struct ExpectedInserters {
  std::optional<size_t> count;     // Exactly this many.
  std::vector<std::string> names;  // Exactly these.

  bool operator==(const ExpectedInserters&) const = default;
};

struct Options {
  // Where tables live. Null means the local file system.
  std::shared_ptr<Storage> storage;

  // The most threads that one scan or one inserter keeps busy. 0 means every core.
  size_t threads = 0;

  // Roughly the most bytes that one scan, one inserter, or the page cache of a Reader holds.
  size_t memory_budget = size_t{256} << 20;

  // On creation: the `long` or `timestamp` column that orders the rows of one key, newest first.
  std::string version_column;

  // On creation.
  ExpectedInserters expected;
};

struct CloseOptions {
  // If not empty, it takes the place of what the table was told at creation, but a count leaves
  // the names in force.
  ExpectedInserters expected;

  // Whether parts of a sorted table whose keys overlap are merged, or make the close fail.
  bool merge = false;
};

}  // namespace zebra
