#pragma once

#include <memory>

#include "format/base/once.h"
#include "format/cache/cache.h"
#include "format/scan/part_layout.h"
#include "meta/closed_table.h"
#include "zebra/reader.h"

namespace zebra {

class CachedTable;

// What all that reads one table shares.
struct OpenTable {
  OpenTable(const std::string& path, Options reader_options);

  Options options;
  ClosedTable manifest;
  std::shared_ptr<const PartLayout> layout;
  std::shared_ptr<Cache> cache = std::make_shared<Cache>(options.memory_budget);
  Once<CachedTable> cached;
};

}  // namespace zebra
