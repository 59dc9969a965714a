#pragma once

#include <string>
#include <vector>

#include "format/codec/codec.h"
#include "zebra/schema.h"

namespace zebra {

struct GroupDefinition {
  std::string name;
  std::vector<size_t> columns;  // Positions in the schema, in the order of the group's files.
  Codec codec = Codec::Auto;

  bool operator==(const GroupDefinition&) const = default;
};

// All that is fixed when a table is created.
struct TableDefinition {
  Schema schema;
  std::vector<GroupDefinition> groups;

  bool operator==(const TableDefinition&) const = default;
};

}  // namespace zebra
