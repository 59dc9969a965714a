#include "meta/protocol/drop.h"

#include <algorithm>

#include "meta/protocol/inventory.h"
#include "meta/protocol/state.h"

namespace zebra {
namespace {

// Anyone might have a file `state/0`, but not one that starts as ours do, nor files named by IDs.
bool holds_own_files(const TableFolder& folder, const Inventory& inventory) {
  return std::ranges::any_of(inventory.files, [&](const Inventory::File& file) {
    if (file.role != FileRole::State) return file.role != FileRole::Foreign;
    std::array<uint8_t, sizeof MetaFrame::magic> start{};
    folder.open_recorded(file.name)->read(0, start);
    return std::ranges::equal(start, MetaFrame().magic);
  });
}

// Publishes the entry that stops every reader and writer, and returns its name.
std::optional<std::string> mark_dropped(const TableFolder& folder) {
  while (const std::optional<uint64_t> last = last_state_number(folder)) {
    std::string marker = state_file(*last + 1);
    if (folder.publish(marker, {FrameKind::Dropped, RandomId::generate(), {}})) return marker;
  }
  return std::nullopt;
}

}  // namespace

bool drop_table(const TableFolder& folder) {
  if (const Inventory found = take_inventory(folder); !holds_own_files(folder, found)) {
    if (found.files.empty()) folder.sync(kStateFolder);  // An earlier drop may have died unsynced.
    return false;
  }
  const std::optional<std::string> marker = mark_dropped(folder);
  Storage& storage = folder.storage();
  const Inventory inventory = take_inventory(folder);
  for (const auto& [name, role] : inventory.files) {
    if (role != FileRole::Foreign && name != marker) storage.remove(folder.path(name));
  }
  // The marker goes last, so that a power cut cannot bring back a table without its data.
  for (const std::string& subfolder : inventory.own_folders) folder.sync(subfolder);
  if (marker) {
    storage.remove(folder.path(*marker));
    folder.sync(kStateFolder);
  }
  for (const std::string& subfolder : inventory.own_folders) {
    storage.remove(folder.path(subfolder + "/"));
  }
  storage.remove(folder.path(""));
  return true;
}

}  // namespace zebra
