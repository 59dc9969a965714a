#include "meta/protocol/create.h"

#include <fmt/format.h>

#include "meta/protocol/inventory.h"
#include "meta/protocol/records.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

// Returns whether the folder exists.
bool require_no_foreign_files(const TableFolder& folder) {
  const Inventory inventory = take_inventory(folder);
  if (!inventory.exists && folder.storage().open(folder.root())) {
    throw InvalidState(fmt::format("cannot create a table at {}: it is a file", folder.shown()));
  }
  for (const auto& [name, role] : inventory.files) {
    if (role != FileRole::Foreign) continue;
    throw InvalidState(fmt::format("cannot create a table at {}: it holds other files, such as {}",
                                   folder.shown(), quoted_for_message(name)));
  }
  return inventory.exists;
}

Table join_table(const TableFolder& folder, const TableDefinition& definition) {
  Table table = load_table(folder);
  require_open(table);
  if (table.definition != definition) {
    throw InvalidState(fmt::format("there is an open table at {} with another {}; drop it first",
                                   folder.shown(), first_difference(table.definition, definition)));
  }
  if (!live_records(table, RecordKind::Part).empty() ||
      !live_records(table, RecordKind::MetaBlock).empty()) {
    throw InvalidState(
        fmt::format("the open table {} already has committed parts or meta blocks; reopen it to "
                    "resume, or drop it to start over",
                    folder.shown()));
  }
  folder.sync_existence();
  return table;
}

}  // namespace

Table create_table(const TableFolder& folder, TableDefinition definition) {
  if (!last_state_number(folder)) {
    require_no_foreign_files(folder);
    const RandomId id = RandomId::generate();
    if (folder.publish(state_file(0), {FrameKind::Open, id, id}, encode_summary(definition))) {
      folder.sync_existence();
      return {folder, id, std::move(definition)};
    }
  }
  return join_table(folder, definition);
}

bool require_vacant(const TableFolder& folder) {
  if (find_last_state(folder)) throw_table_exists(folder);
  return require_no_foreign_files(folder);
}

void throw_table_exists(const TableFolder& folder) {
  folder.sync_existence();  // The table may be that of an earlier try, which died unsynced.
  throw InvalidState(fmt::format("there is already {} table at {}; drop it to write a new one",
                                 last_state(folder).is_closed() ? "a closed" : "an open",
                                 folder.shown()));
}

}  // namespace zebra
