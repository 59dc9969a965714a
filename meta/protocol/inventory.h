#pragma once

#include <string>
#include <vector>

#include "meta/folder/file_names.h"
#include "meta/folder/table_folder.h"

namespace zebra {

// What lies in a table's folder, going by names alone. A foreign folder counts as one file.
struct Inventory {
  struct File {
    std::string name;
    FileRole role;
  };

  bool exists = false;
  std::vector<File> files;
  std::vector<std::string> own_folders;
};

Inventory take_inventory(const TableFolder& folder);

}  // namespace zebra
