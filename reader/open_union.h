#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "meta/definition.h"
#include "reader/open_table.h"

namespace zebra {

class GetPlan;

// What a Reader holds: one table, or several that read as one. Thread-safe.
struct OpenUnion {
  const Schema& schema() const { return definition->schema; }
  const std::vector<GroupDefinition>& groups() const { return definition->groups; }
  const std::optional<SortInfo>& sort() const { return definition->sort; }
  uint64_t num_rows() const { return first_row_ids.back(); }

  // What `source_table` is for the rows of that table.
  std::optional<int32_t> source_table(size_t table) const {
    return is_union ? std::optional(static_cast<int32_t>(table)) : std::nullopt;
  }

  Options options;
  std::vector<std::shared_ptr<const OpenTable>> tables;  // At least one.
  std::vector<std::string> paths;                        // Of the tables.

  // Row IDs count through the tables in turn, also where rows are merged. The last is the total.
  std::vector<uint64_t> first_row_ids;

  // That of the one table that would answer as these do; see common_definition.h.
  std::shared_ptr<const TableDefinition> definition;

  // Opened from a list or a glob, even if that gave one table.
  bool is_union = false;

  // What gets and key ranges work out once.
  Once<KeyOrder> key_order;
  Once<bool> keys_ascend;
  Once<GetPlan> whole_rows;

  // Likewise for cells.
  Once<struct CellTable> cells;
  Once<class CellGet> cell_get;

  // For messages: why there is no sort or no version column, if one of the tables has it.
  std::string disagreement;
};

// Each path may be a glob. Throws as a Reader's constructor does.
std::shared_ptr<const OpenUnion> open_union(const std::vector<std::string>& paths, bool is_list,
                                            const Options& options);

}  // namespace zebra
