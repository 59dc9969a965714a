#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>

#include "tools/input/input_format.h"

namespace zebra::cli {

constexpr size_t kMostFamilies = 1000;

// By name, whether all qualifiers of each family are UTF-8.
using Families = std::map<std::string, bool, std::less<>>;

// The table that cells go into: a key, a timestamp, and a map for each family.
struct FamilyMaps {
  // A new one, in which every family is a classic one.
  static FamilyMaps of(const Families& families);

  // Throws InvalidArgument unless `schema` has that shape.
  static FamilyMaps in(const Schema& schema, const TableSettings& settings);

  void complete(TableSettings& settings) const;

  Schema schema;
  size_t key = 0;  // Positions in the schema.
  size_t timestamp = 1;
  std::map<std::string, size_t, std::less<>> families;
};

}  // namespace zebra::cli
