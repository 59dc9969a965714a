#include "meta/protocol/drop_group.h"

#include <fmt/format.h>

#include <algorithm>

#include "format/language/spelling.h"
#include "meta/folder/file_names.h"
#include "zebra/error.h"

namespace zebra {
namespace {

size_t find_group(const Table& table, const std::string& name) {
  std::vector<std::string_view> names;
  for (const GroupDefinition& group : table.definition.groups) {
    if (group.name == name) return names.size();
    names.push_back(group.name);
  }
  throw InvalidArgument(fmt::format("the table {} has no column group {}{}", table.folder.shown(),
                                    quoted_for_message(name), suggestion(name, names)));
}

void refuse_if_it_orders_rows(const TableDefinition& definition, const GroupDefinition& group) {
  if (!definition.sort) return;
  for (const size_t column : group.columns) {
    const std::string& name = definition.schema.fields[column].name;
    const bool sorts = std::ranges::count(definition.sort->columns, name, &SortColumn::name) != 0;
    if (!sorts && name != definition.sort->version_column) continue;
    throw InvalidArgument(fmt::format("cannot drop the group {}: it holds the {} column {}",
                                      quoted_for_message(group.name), sorts ? "sort" : "version",
                                      quoted_for_message(name)));
  }
}

void delete_files(const Table& table, const std::string& subfolder) {
  const TableFolder& folder = table.folder;
  const std::vector<std::string> entries = folder.list(subfolder);
  last_state(table);  // Throws if what was listed could belong to a table that replaced ours.
  for (const std::string& entry : entries) {
    if (role_of(subfolder, entry) == FileRole::Foreign) continue;
    folder.storage().remove(folder.path(fmt::format("{}/{}", subfolder, entry)));
  }
  folder.sync(subfolder);
  folder.storage().remove(folder.path(subfolder + "/"));
}

}  // namespace

bool drop_column_group(const TableFolder& folder, const std::string& name) {
  const Table table = load_table(folder);
  const size_t group = find_group(table, name);
  refuse_if_it_orders_rows(table.definition, table.definition.groups[group]);
  if (!last_state(table).is_closed()) {
    throw InvalidState("cannot drop a group of " + folder.shown() + ": the table is not closed");
  }
  folder.sync_existence();  // Or a power cut could leave an open table that lacks files.
  const bool first = folder.publish(group_marker(table.id, group),
                                    {FrameKind::DropMarker, RandomId::generate(), table.id});
  delete_files(table, group_folder(group));
  return first;
}

std::vector<bool> find_dropped_groups(const TableFolder& folder, const RandomId& id,
                                      size_t num_groups) {
  std::vector<bool> dropped(num_groups);
  for (const std::string& entry : folder.list(kGroupDropFolder)) {
    const std::optional<Slot> slot = parse_slot(entry);
    if (!slot || slot->name_hash != id.hex()) continue;
    const MetadataFile marker(folder, slot->file_in(kGroupDropFolder));
    if (marker.label().kind != FrameKind::DropMarker || slot->generation >= num_groups) {
      marker.fail("it marks no group of this table");
    }
    dropped[slot->generation] = true;
  }
  return dropped;
}

}  // namespace zebra
