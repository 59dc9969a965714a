#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "format/codec/codec.h"
#include "format/scan/part_layout.h"
#include "zebra/options.h"
#include "zebra/schema.h"
#include "zebra/sort.h"
#include "zebra/storage.h"

namespace zebra {

struct GroupDefinition {
  std::string name;
  std::vector<size_t> columns;  // Those that it holds whole, or all but some keys of.
  Codec codec = Codec::Auto;
  int versions = 3;
  std::optional<Access> access;
  std::vector<Piece> pieces;  // Fields of records, and keys of maps.

  bool operator==(const GroupDefinition&) const = default;
};

// All that is fixed when a table is created.
struct TableDefinition {
  Schema schema;
  std::vector<GroupDefinition> groups;
  std::optional<SortInfo> sort;
  ExpectedInserters expected;

  bool operator==(const TableDefinition&) const = default;
};

// Parses and checks what a Writer is created with. Throws InvalidArgument.
TableDefinition define_table(const Schema& schema, const std::string& storage_hint,
                             const std::string& sort_columns, const std::string& comparator,
                             const Options& options);

// What `a` and `b` first disagree on, such as "schema". Requires that they differ.
std::string_view first_difference(const TableDefinition& a, const TableDefinition& b);

// Throws Malformed unless each field has exactly one group.
Placement placement_of(const TableDefinition& definition);

// `dropped` has a flag for each group, or is empty.
std::shared_ptr<const PartLayout> layout_of(const TableDefinition& definition,
                                            std::vector<bool> dropped = {});

}  // namespace zebra
