#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "meta/definition.h"

// A table as HBase sees it; see spec/cells.md.

namespace zebra {

// A stored value that gives cells: one a row or, if it is a map, one for each entry.
struct CellSource {
  bool is_map() const { return field->type.id == TypeId::Map; }

  std::string family;
  std::string qualifier;  // Of a map, what comes before each key.
  int versions = 1;

  size_t column = 0;              // Position in the schema.
  std::vector<std::string> path;  // That column, and then fields of records.
  const Field* field = nullptr;
  bool in_every_row = false;

  // The keys of a map that this family has, ascending; or those that it lacks.
  std::vector<std::string> keys;
  bool has_only_keys = false;
};

// In the order of their cells. They borrow from `definition`. Throws InvalidArgument if two of them
// could give the same qualifier in one family.
std::vector<CellSource> cell_sources(const TableDefinition& definition);

}  // namespace zebra
