#pragma once

#include "meta/folder/table_folder.h"

namespace zebra {

// Deletes every file that Zebra wrote in `folder`, and the folders that this empties. It needs no
// file to be sound. Returns false if there was none.
bool drop_table(const TableFolder& folder);

}  // namespace zebra
