#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace zebra {

struct SortColumn {
  std::string name;
  bool descending = false;

  bool operator==(const SortColumn&) const = default;
};

// The order of a sorted table. Nulls come first, also in a descending column; -0 equals 0; NaNs are
// equal and above all numbers.
struct SortInfo {
  std::vector<SortColumn> columns;
  std::string comparator = "memcmp";  // Orders each string or bytes column.
  std::string version_column;         // If there is one, rows of one key come newest first.

  // The columns as they are written, such as `city, day DESC`.
  std::string to_string() const;

  bool operator==(const SortInfo&) const = default;
};

// Returns less than, equal to or more than 0. It must be a total order, and thread-safe.
using Comparator = std::function<int(std::string_view, std::string_view)>;

// Adds a comparator to `memcmp`, `reverse` and `ignore-case`, for the life of the process. A table
// stores only the name. Throws InvalidArgument if the name is taken.
void register_comparator(const std::string& name, Comparator comparator);

}  // namespace zebra
