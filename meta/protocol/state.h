#pragma once

#include <cstdint>
#include <optional>

#include "meta/definition.h"
#include "meta/folder/metadata_file.h"
#include "meta/folder/table_folder.h"

namespace zebra {

// One table, as opposed to any that its folder held before or will hold later.
struct Table {
  TableFolder folder;
  RandomId id;
  TableDefinition definition;

  size_t num_groups() const { return definition.groups.size(); }
};

struct StateEntry {
  uint64_t number = 0;
  MetadataFile file;

  FrameKind kind() const { return file.label().kind; }
  bool is_closed() const { return kind() == FrameKind::Closed; }
};

// Both are unset if the folder holds no table.
std::optional<uint64_t> last_state_number(const TableFolder& folder);
std::optional<StateEntry> find_last_state(const TableFolder& folder);

// Open, Closing or Closed. Throws InvalidState if there is no table, or it is being dropped.
StateEntry last_state(const TableFolder& folder);

// The same, and it also throws if the folder holds another table by now.
StateEntry last_state(const Table& table);

// The table in `folder`, whatever its state.
Table load_table(const TableFolder& folder);

// Returns false if something else came to follow `entry`.
bool publish_after(const Table& table, uint64_t entry, FrameKind kind, Bytes head = {},
                   Bytes tail = {});

// Makes sure that no close can succeed without seeing what was published before this call. Returns
// an Open entry or, if it may be too late, the manifest. Either is durable.
StateEntry fence(const Table& table);

// Throws TableClosed if the table is closed.
void refuse_closed(const Table& table, const StateEntry& state);

// The same, and it throws InvalidState while the table is being closed.
void require_open(const Table& table);

}  // namespace zebra
