#include "meta/protocol/inventory.h"

namespace zebra {

Inventory take_inventory(const TableFolder& folder) {
  const std::optional<std::vector<std::string>> top = folder.storage().list(folder.root());
  if (!top) return {};
  Inventory inventory{.exists = true};
  for (const std::string& name : *top) {
    const std::string subfolder = name.substr(0, name.size() - 1);
    if (!name.ends_with('/') || !is_own_folder(subfolder)) {
      inventory.files.push_back({name, FileRole::Foreign});
      continue;
    }
    inventory.own_folders.push_back(subfolder);
    for (const std::string& entry : folder.list(subfolder)) {
      inventory.files.push_back({name + entry, role_of(subfolder, entry)});
    }
  }
  return inventory;
}

}  // namespace zebra
