#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "reader/open_union.h"
#include "writer/insert/destination.h"
#include "zebra/inserter.h"
#include "zebra/meta_block.h"

// What merging and salvaging share.

namespace zebra {

// The folder for a copy of `source`. Throws InvalidArgument if it is, or lies in, one of the
// tables, or if its files cannot be secured as `definition` asks.
TableFolder folder_for_copy(const OpenUnion& source, const std::string& path,
                            const TableDefinition& definition);

// An inserter for rows that are in order already.
TableInserter start_copy(std::shared_ptr<Destination> destination, const std::string& name);

void copy_meta_block(MetaBlockReader from, MetaBlockWriter to);

using StartMetaBlock = std::function<MetaBlockWriter(const std::string& name)>;

// Writes them where `recorded_losses` finds them, if there are any.
void record_losses(const std::vector<std::string>& losses, const StartMetaBlock& start);

}  // namespace zebra
